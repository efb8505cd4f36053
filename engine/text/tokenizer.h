#pragma once

#include "engine/text/block_cutter.h"
#include "engine/text/chunk_memo.h"
#include "engine/text/codes.h"
#include "engine/text/word_splitter.h"

namespace sheaf::text {

// How text becomes tokens.
struct TokenRules {
  Syntax syntax = Syntax::raw;
  Case letter_case = Case::lower;
  bool wall = false;
};

// Of whole sentences that have stayed on the device.
struct InnerSize {
  std::uint32_t sentences = 0;
  std::uint32_t tokens = 0;
};

// The tokens of one block. Those before the first end may go on from the block before, and those
// after the last into the next. Each such stretch, unless it is empty, has the wall if that is on.
struct TokenBlock {
  BlockOrigin origin{};
  std::vector<Token> tokens{};
  std::vector<std::uint32_t> ends{};  // Of sentences, as indices into `tokens`.
  InnerSize inner{};                  // They come after the first end, and are in neither of those.

  // Of parses alone, with a count for each end.
  std::vector<Link> links{};
  std::vector<std::uint32_t> link_counts{};
};

// Turns blocks into tokens on one thread. Text repeats, so it works out the tokens of each chunk
// between ASCII spaces once, and remembers them.
class Tokenizer {
 public:
  Tokenizer(const TokenRules& rules, Lexicon& lexicon);

  TokenBlock tokenize(const TextBlock& block);

  // For a chunk that lies in `block`. Valid until the next call.
  std::span<const Code> codes_of(std::string_view chunk, const TextBlock& block);

 private:
  std::span<const Code> encode(const TextBlock& block);
  Code* work_out(std::string_view chunk, const TextBlock& block, Code* out);
  Token recall_word(std::string_view word, std::string_view source, const TextBlock& block);
  Token intern(std::string_view word, std::string_view source, const TextBlock& block);
  TokenBlock find_sentences(std::span<const Code> codes);
  TokenBlock take_parses(const TextBlock& block);

  TokenRules rules_;
  Lexicon& lexicon_;
  Token wall_;
  ChunkMemo chunks_;
  ChunkMemo words_;
  std::optional<WordSplitter> splitter_;
  std::vector<Code> codes_;
  std::vector<Token> tokens_;
};

}  // namespace sheaf::text
