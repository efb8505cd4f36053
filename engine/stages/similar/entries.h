// The vectors of all words as one list of entries, and the steps on it that sparse and dense
// vectors share.
#pragma once

#include "engine/stages/similar/vector_counts.h"

namespace sheaf {

// In key order. A key is a word and a feature.
struct Entries {
  gpu::Buffer<Key> keys;
  gpu::Buffer<double> values;
  std::size_t words;
  std::size_t features;

  std::size_t size() const { return keys.size(); }
};

// Each holds its sums as `left`.
struct Margins {
  Sums words{};
  Sums features{};
};

Entries entries_of(const PoolContext& context, const FeatureCounts& counted);
Margins add_up(gpu::Device& device, const Entries& entries);

// Turns the entries' counts into weights.
void weigh(gpu::Device& device, const Entries& entries, Weighting weighting);

// Where each listed high half begins among `keys`, or with no list each below `count`.
gpu::Buffer<std::uint32_t> find_starts(gpu::Device& device, const gpu::Buffer<Key>& keys,
                                       std::size_t count,
                                       const gpu::Buffer<std::uint32_t>& listed = {});

// For the handler of an error in work on so many entries, which takes up to `needed` bytes. Throws
// it on, or if that explains it, one that says so and names the call that trims.
[[noreturn]] void rethrow_with_need(const gpu::Device& device, const Error& error,
                                    std::size_t entries, std::size_t needed, Features over);

}  // namespace sheaf
