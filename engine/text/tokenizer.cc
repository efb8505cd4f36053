#include "engine/text/tokenizer.h"

#include <algorithm>
#include <utility>

#include "engine/text/fold.h"
#include "engine/text/treebank.h"

namespace sheaf::text {
namespace {

constexpr std::uint32_t kTokenMask = (1U << Lexicon::kTokenBits) - 1;
constexpr std::uint32_t kCloses = 1U << Lexicon::kTokenBits;
constexpr std::uint32_t kTrails = kCloses << 1;
constexpr std::uint32_t kLineBreak = kCloses << 2;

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
  if (rules.syntax == Syntax::raw) splitter_.emplace();
}

TokenBlock Tokenizer::tokenize(const TextBlock& block) {
  TokenBlock result =
      holds_parses(rules_.syntax) ? take_parses(block) : find_sentences(encode(block));
  result.origin = block.origin;
  return result;
}

std::span<const Tokenizer::Code> Tokenizer::encode(const TextBlock& block) {
  const std::string_view text = block.text();
  // No text has more than two tokens for each byte, even after NFC.
  block_codes_.resize(std::max(block_codes_.size(), 2 * text.size() + ChunkMemo::kReadableValues));
  Code* out = block_codes_.data();
  for (const char* at = text.data(); at < text.data() + text.size();) {
    if (is_ascii_space(*at)) {
      if (*at++ == '\n') *out++ = kLineBreak;
      continue;
    }
    const std::string_view chunk(at, chunk_end(at));
    const std::span<const Code> codes = memo_.find(ChunkMemo::Key(chunk));
    if (codes.data() != nullptr && codes.size() <= ChunkMemo::kReadableValues) [[likely]] {
      std::memcpy(out, codes.data(), sizeof(Code) * ChunkMemo::kReadableValues);
      out += codes.size();
    } else {
      out = std::ranges::copy(codes.data() != nullptr ? codes : work_out(chunk, block), out).out;
    }
    at += chunk.size();
    at += *at == ' ' ? 1 : 0;
  }
  return {block_codes_.data(), out};
}

std::span<const Tokenizer::Code> Tokenizer::work_out(std::string_view chunk,
                                                     const TextBlock& block) {
  chunk_codes_.clear();
  if (splitter_) {
    for (const RawWord& word : splitter_->split(chunk)) {
      const Token token = intern(fold_query(word.text, rules_.letter_case), chunk, block);
      chunk_codes_.push_back(token | (word.closes ? kCloses : 0) | (word.trails ? kTrails : 0));
    }
  } else {
    chunk_codes_.push_back(intern(fold_case(chunk, rules_.letter_case), chunk, block));
  }
  if (chunk.size() <= ChunkMemo::kLongestChunk) memo_.add(ChunkMemo::Key(chunk), chunk_codes_);
  return chunk_codes_;
}

Token Tokenizer::intern(std::string_view word, std::string_view source, const TextBlock& block) {
  if (word.size() > kMaxWordBytes) {
    Place place = block.place();
    place.line += std::count(block.text().data(), source.data(), '\n');
    place.refuse_long_token();
  }
  return lexicon_.intern(word);
}

TokenBlock Tokenizer::find_sentences(std::span<const Code> codes) {
  TokenBlock block;
  tokens_.resize(std::max(tokens_.size(), 2 * codes.size()));
  std::uint32_t size = 0;
  bool begun = false;
  bool closed = false;
  const auto end_sentence = [&] {
    if (begun || block.ends.empty()) block.ends.push_back(size);
    begun = closed = false;
  };
  for (auto code = codes.begin(); code != codes.end();) {
    if (*code == kLineBreak) {
      const bool blank_line = ++code != codes.end() && *code == kLineBreak;
      if (blank_line || rules_.syntax == Syntax::tokenized) end_sentence();
      continue;
    }
    if (closed && (*code & kTrails) == 0) end_sentence();
    if (!std::exchange(begun, true) && rules_.wall) tokens_[size++] = wall_;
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
      result.tokens.push_back(intern(fold_case(word, rules_.letter_case), word, block));
    }
    result.ends.push_back(result.tokens.size());
    result.links.insert(result.links.end(), sentence.links.begin(), sentence.links.end());
    result.link_counts.push_back(sentence.links.size());
  });
  return result;
}

}  // namespace sheaf::text
