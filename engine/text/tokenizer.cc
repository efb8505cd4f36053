#include "engine/text/tokenizer.h"

#include <algorithm>
#include <utility>

#include "engine/text/fold.h"
#include "engine/text/treebank.h"

namespace sheaf::text {
namespace {

constexpr std::size_t kChunksAtOnce = 32;

Code flags_of(const RawWord& word) {
  return (word.closes ? kCloses : 0) | (word.trails ? kTrails : 0) |
         (word.of_number ? kOfNumber : 0);
}

// The first ASCII space from `at` on, sought eight bytes at a time.
const char* chunk_end(const char* at) {
  constexpr std::uint64_t kOnes = 0x0101010101010101;
  while (true) {
    const std::uint64_t bytes = load_eight_bytes(at);
    const std::uint64_t up_to_space = (bytes - kOnes * (' ' + 1)) & ~bytes & kOnes * 0x80;
    if (up_to_space == 0) {
      at += 8;
      continue;
    }
    at += std::countr_zero(up_to_space) / 8;
    if (is_ascii_space(*at)) return at;
    ++at;
  }
}

}  // namespace

Tokenizer::Tokenizer(const TokenRules& rules, Lexicon& lexicon)
    : rules_(rules), lexicon_(lexicon), wall_(lexicon.intern(kWall)) {
  if (is_raw(rules.syntax)) splitter_.emplace();
}

TokenBlock Tokenizer::tokenize(const TextBlock& block) {
  TokenBlock result =
      holds_parses(rules_.syntax) ? take_parses(block) : find_sentences(encode(block));
  result.origin = block.origin;
  return result;
}

// Takes some chunks at a time, so that their cache misses overlap.
std::span<const Code> Tokenizer::encode(const TextBlock& block) {
  const std::string_view text = block.text();
  // NFC may lengthen a text, but never to more tokens than it had bytes.
  codes_.resize(std::max(codes_.size(), text.size() + ChunkMemo::kSlack));
  Code* out = codes_.data();
  std::array<ChunkMemo::Key, kChunksAtOnce> keys;
  const char* const end = text.data() + text.size();
  for (const char* at = text.data(); at < end;) {
    std::size_t count = 0;
    while (count < keys.size() && at < end) {
      if (is_ascii_space(*at) && *at != '\n') {
        ++at;
        continue;
      }
      const char* const chunk = std::exchange(at, *at == '\n' ? at + 1 : chunk_end(at));
      chunks_.prefetch(keys[count++] = ChunkMemo::Key({chunk, at}));
      at += *at == ' ' ? 1 : 0;
    }
    for (const ChunkMemo::Key& key : std::span(keys).first(count)) {
      Code* const first = std::exchange(out, chunks_.recall(key, out));
      if (out != nullptr) continue;
      out = work_out(key.chunk, block, first);
      chunks_.remember(key, {first, out});
    }
  }
  return {codes_.data(), out};
}

std::span<const Code> Tokenizer::codes_of(std::string_view chunk, const TextBlock& block) {
  codes_.resize(std::max(codes_.size(), chunk.size()));
  return {codes_.data(), work_out(chunk, block, codes_.data())};
}

Code* Tokenizer::work_out(std::string_view chunk, const TextBlock& block, Code* out) {
  if (chunk == "\n") {
    *out++ = kLineBreak;
  } else if (splitter_) {
    for (const RawWord& word : splitter_->split(chunk)) {
      *out++ =
          word.text == "\n" ? kLineBreak : recall_word(word.text, chunk, block) | flags_of(word);
    }
  } else if (const std::string_view word = without_byte_order_marks(chunk); !word.empty()) {
    *out++ = intern(word, chunk, block);
  }
  return out;
}

// Spares the lexicon's locks: every other new chunk has a comma.
Token Tokenizer::recall_word(std::string_view word, std::string_view source,
                             const TextBlock& block) {
  const ChunkMemo::Key key(word);
  std::array<Token, ChunkMemo::kSlack> token{};
  if (words_.recall(key, token.data()) == nullptr) {
    token[0] = intern(word, source, block);
    words_.remember(key, std::span(token).first(1));
  }
  return token[0];
}

// `source` is where the word stands in the block.
Token Tokenizer::intern(std::string_view word, std::string_view source, const TextBlock& block) {
  const std::string folded = (splitter_ ? fold_query : fold_case)(word, rules_.letter_case);
  if (folded.size() > kMaxWordBytes) {
    Place place = block.place();
    place.line += std::count(block.text().data(), source.data(), '\n');
    place.refuse_long_token();
  }
  return lexicon_.intern(folded);
}

TokenBlock Tokenizer::find_sentences(std::span<const Code> codes) {
  TokenBlock block;
  tokens_.resize(std::max(tokens_.size(), 2 * codes.size()));
  std::uint32_t size = 0;
  bool begun = false;
  bool closed = false;
  bool wants_number = false;  // The last token is the stop of `No.`, and alone closed the sentence.
  const auto end_sentence = [&] {
    if (begun || block.ends.empty()) block.ends.push_back(size);
    begun = closed = wants_number = false;
  };
  for (auto code = codes.begin(); code != codes.end();) {
    if (*code == kLineBreak) {
      const bool blank_line = ++code != codes.end() && *code == kLineBreak;
      if (blank_line || line_ends_sentence(rules_.syntax)) end_sentence();
      continue;
    }
    const bool of_number = (*code & kOfNumber) != 0;
    const bool trails = (*code & kTrails) != 0;
    if (wants_number && trails && of_number) closed = false;
    if (closed && (!trails || of_number)) end_sentence();
    if (!std::exchange(begun, true) && rules_.wall) tokens_[size++] = wall_;
    wants_number = of_number && !trails;
    closed |= (*code & kCloses) != 0;
    tokens_[size++] = *code++ & kTokenMask;
    while (!closed && code != codes.end() && *code <= kTokenMask) tokens_[size++] = *code++;
  }
  if (closed) end_sentence();
  block.tokens.assign(tokens_.begin(), tokens_.begin() + size);
  return block;
}

TokenBlock Tokenizer::take_parses(const TextBlock& block) {
  TokenBlock result;
  read_parses(block.text(), rules_.syntax, block.place(), [&](ParsedSentence& sentence) {
    if (rules_.wall) sentence.add_wall();
    for (const std::string_view word : sentence.tokens) {
      result.tokens.push_back(word == kWall ? wall_ : recall_word(word, word, block));
    }
    result.ends.push_back(result.tokens.size());
    result.links.insert(result.links.end(), sentence.links.begin(), sentence.links.end());
    result.link_counts.push_back(sentence.links.size());
  });
  return result;
}

}  // namespace sheaf::text
