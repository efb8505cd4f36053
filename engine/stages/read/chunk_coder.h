#pragma once

#include <deque>
#include <exception>

#include "engine/text/tokenizer.h"

namespace sheaf {

// Some blocks as the device sees them: one text, with a NUL after each.
class BatchText {
 public:
  // `blocks` must outlive this.
  explicit BatchText(std::span<const text::TextBlock> blocks);

  std::span<const text::TextBlock> blocks() const { return blocks_; }
  const std::vector<std::uint32_t>& nuls() const { return nuls_; }
  std::size_t size() const { return nuls_.back() + 1; }

  std::size_t block_at(std::size_t position) const;
  // From there to the end of the block that it lies in.
  std::string_view rest_of(std::size_t block, std::size_t position) const;
  void copy(std::size_t position, std::span<std::byte> out) const;

 private:
  std::span<const text::TextBlock> blocks_;
  std::vector<std::uint32_t> nuls_;
};

// Records of chunks, as kernels/shared.h lays them out.
struct ChunkRecords {
  std::vector<std::uint32_t> cells{};
  std::vector<std::uint32_t> starts{};  // For each chunk.
  std::size_t bytes = 0;                // Of the chunks.
  text::Token token_limit = 0;          // Above all of their tokens.

  // The first chunk that is bad input, if any is, and its block. It has no codes, and later long
  // ones may have none.
  std::exception_ptr failure{};
  std::size_t failed_block = 0;

  void add(std::string_view chunk, std::span<const text::Code> codes);
  void append(const ChunkRecords& later);
};

// Works out the codes of the chunks that the device does not know, on several threads.
class ChunkCoder {
 public:
  ChunkCoder(const text::TokenRules& rules, text::Lexicon& lexicon, unsigned threads)
      : rules_(rules), lexicon_(lexicon), threads_(threads) {}

  // `positions` rise.
  ChunkRecords records_of(const BatchText& text, std::span<const std::uint32_t> positions);

 private:
  text::TokenRules rules_;
  text::Lexicon& lexicon_;
  unsigned threads_;
  std::deque<text::Tokenizer> tokenizers_;  // One for each thread so far.
};

}  // namespace sheaf
