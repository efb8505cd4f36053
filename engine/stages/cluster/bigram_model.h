// A class bigram model on the device: each word's class, and the counts of the pairs of classes.
#pragma once

#include "engine/stages/cluster/cluster.h"
#include "engine/stages/cluster/neighbours.h"

namespace sheaf {

// Words are known by rank. Two classes are fixed: that of the sentence's edge, and kWaitingClass,
// in which every word starts. The open ones run from kFirstOpenClass up to end().
class BigramModel {
 public:
  BigramModel(gpu::Device& device, const Neighbours& neighbours, std::size_t open_classes);

  std::uint32_t end() const { return end_; }
  Classes classes() const;
  double likelihood() const;

  // Puts the words into these classes, none of which is `end` or above. That may only fall.
  void assign(const Classes& classes, std::uint32_t end);

  // Moves each word from `first` up to `last` to the open class that is best for it. They go in
  // `steps` steps, and those of one step choose at once, unaware of each other. So the likelihood
  // can fall.
  void sweep(std::size_t first, std::size_t last, std::size_t steps);

  struct Merge {
    double gain;  // At most 0.
    std::uint32_t a, b;
  };

  // For every two open classes, a < b.
  std::vector<Merge> weigh_merges() const;

 private:
  // Moves `count` words, `spacing` apart, to the classes in `chosen_`.
  void move(std::size_t first, std::size_t spacing, std::size_t count);
  std::size_t lines() const { return 2 + 2 * std::size_t{end_}; }

  gpu::Device& device_;
  const Neighbours& neighbours_;
  std::uint32_t end_;
  const std::size_t stride_;         // The length of a line, with its padding.
  const std::size_t words_at_once_;  // For which `scratch_` has room. It changes no result.
  gpu::Buffer<double> word_counts_;
  gpu::Buffer<std::uint32_t> classes_, chosen_;  // Equal between calls.
  gpu::Buffer<std::uint64_t> pairs_, scratch_;
  gpu::Buffer<double> line_counts_, line_terms_;  // See Lines in kernels/exchange.cl.
};

}  // namespace sheaf
