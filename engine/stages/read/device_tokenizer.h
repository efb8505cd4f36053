// Reading text on the device. It gives the tokens and sentences that text::Tokenizer gives, for a
// batch of blocks at a time:
//
// 1. The bytes go up through pinned memory, and a kernel finds the chunks between ASCII spaces.
// 2. Each chunk is looked up in a table (ChunkTable). Text repeats, so nearly all are there.
// 3. The host gets one of each new chunk, and works out its codes by Unicode's rules (ChunkCoder).
// 4. The codes of all chunks are strung together, and a kernel finds where sentences end.
//
// Most sentences begin and end within one block. They get their ids on the device, and go on in
// bulk (InnerSentences). The host gets only each block's edges, to join them with its neighbours'.
// Where it must see every sentence, as to resume after one, it gets the blocks whole.
#pragma once

#include "engine/stages/read/chunk_table.h"

namespace sheaf {

// The tokens of consecutive blocks.
struct TokenBatch {
  gpu::Buffer<text::Token>
      tokens;  // With SHEAF_SENTENCE_START where a block has put a wall, or would.
  gpu::Buffer<std::uint32_t> ends;  // Of sentences, in `tokens`.
  text::Token token_limit = 0;      // Above them all.

  // For each block.
  std::vector<kernels::BlockBounds> bounds{};
  std::vector<text::BlockOrigin> origins{};

  // If it is set, the block after these is bad input.
  std::exception_ptr failure{};
};

class DeviceTokenizer {
 public:
  // How many bytes of text a batch may have on this device.
  static std::size_t batch_bytes(const gpu::Device& device);

  // For any syntax but those that hold parses.
  DeviceTokenizer(gpu::Device& device, const text::TokenRules& rules, text::Lexicon& lexicon,
                  unsigned threads, const ChunkTable::Limits& limits);

  // Takes at least one block. After a failure, it is of no more use.
  TokenBatch tokenize(std::span<const text::TextBlock> blocks);

 private:
  gpu::Device& device_;
  bool line_ends_sentence_;
  text::Token wall_;  // SHEAF_NONE: none.
  ChunkTable chunks_;
};

using BlockVisitor = std::function<void(const text::TokenBlock&)>;

// Both visit the blocks in order. The second leaves out their inner sentences, and says how many
// those are.
void visit_whole_blocks(gpu::Device& device, const TokenBatch& batch, const BlockVisitor& visit);
void visit_block_edges(gpu::Device& device, const TokenBatch& batch, const BlockVisitor& visit);

// What that leaves out, of one block after another.
gpu::Buffer<text::Token> inner_tokens(gpu::Device& device, const TokenBatch& batch);
std::vector<std::uint32_t> inner_lengths(gpu::Device& device, const TokenBatch& batch);

}  // namespace sheaf
