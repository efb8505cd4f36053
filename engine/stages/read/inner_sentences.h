#pragma once

#include "engine/stages/read/device_tokenizer.h"

namespace sheaf {

// The sentences that stay on the device, on their way from tokens to the store's ids.
//
// A word gets its id when the first sentence that has it is taken, so that ids come in the order of
// the text, and a run that stops early knows no word of the rest. The device lists where each token
// without an id first stands. The host takes those in turn with the sentences that it has itself.
class InnerSentences {
 public:
  InnerSentences(gpu::Device& device, text::TokenMap<WordId>& ids) : device_(device), map_(ids) {}

  // All of the batch before must have been taken and drained.
  void begin(const TokenBatch& batch);

  // Takes the next whole sentences, which have so many tokens.
  void take(std::size_t tokens);

  // The ids of those that have been taken since the last call, with or without
  // SHEAF_SENTENCE_START.
  gpu::Buffer<std::uint32_t> drain(bool with_starts);

 private:
  gpu::Device& device_;
  text::TokenMap<WordId>& map_;
  gpu::Buffer<std::uint32_t> ids_;  // By token. kernels/read.cl says what stands for no id.

  gpu::Buffer<text::Token> tokens_;
  std::size_t taken_ = 0;
  std::size_t drained_ = 0;

  // The tokens that `ids_` lacks, in the order of their first rows.
  std::vector<text::Token> new_tokens_;
  std::vector<std::uint32_t> first_rows_;
  std::vector<WordId> new_ids_;  // Of those in the sentences taken.
  std::size_t entered_ = 0;      // How many of those `ids_` has now.
};

}  // namespace sheaf
