// Counting pairs on a CPU, where a hash table costs a cache miss and an atomic for each
// observation.
//
// 1. Tokens are kept as they come, up to some millions of them (TokenRun).
// 2. A counting sort lists the positions of each word (RunIndex).
// 3. Each core takes a word, walks its positions, and adds up the words that follow in an array of
//    its own, whose busy part stays in its cache. It does that twice: to size the word's row of
//    pairs, and to write it.
//
// The pairs come out in key order, and each of them once.
#pragma once

#include <functional>

#include "engine/stages/count/count_table.h"

namespace sheaf {

class TokenRun {
 public:
  // Whether it is the quicker way for a call with so many tokens.
  static bool suits(const PoolContext& context, std::size_t tokens);

  // With room for a multiple of the `tokens` that are to come first.
  TokenRun(gpu::Device& device, const Pairing& pairing, std::size_t tokens);

  const Pairing& pairing() const { return pairing_; }
  std::size_t size() const { return size_; }

  // For how many more tokens.
  std::size_t room() const;

  // Takes tokens for which there is room, as CountTable::count does, all or none.
  void append(const PoolContext& context, const gpu::Buffer<std::uint32_t>& tokens,
              std::size_t first, std::size_t size, const gpu::Column<std::uint32_t>& word_map);

 private:
  friend class RunIndex;

  Pairing pairing_;
  gpu::Buffer<std::uint32_t> tokens_;
  std::size_t size_ = 0;
  std::size_t words_ = 0;
};

class RunIndex {
 public:
  // `run` must outlive this.
  RunIndex(gpu::Device& device, const TokenRun& run);

  Changes occurrences() const;

  // Gives the pairs in pieces that fit the device's budget, in key order.
  void visit_pairs(const Pairing& pairing, bool unordered,
                   const std::function<void(const Changes&)>& visit) const;

 private:
  gpu::Device& device_;
  const TokenRun& run_;
  std::size_t workers_;
  gpu::Buffer<double> occurrences_;
  gpu::Buffer<std::uint32_t> firsts_;  // By word, in `positions_`. One more than there are words.
  gpu::Buffer<std::uint32_t> positions_;
};

}  // namespace sheaf
