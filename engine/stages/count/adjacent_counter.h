// The adjacent pairs of a store: the ordered pairs at distance 1, with a flat weight, whatever the
// store's other rules. They are counted from the same tokens as the pairs, into a table of their
// own or from the same run, and take the same way from there to their pool.
#pragma once

#include "engine/pools/accumulator.h"
#include "engine/stages/count/token_run.h"
#include "engine/state/workspace.h"

namespace sheaf {

class AdjacentCounter {
 public:
  bool empty() const { return !table_ && accumulator_.empty(); }

  // Counts tokens from `first` on, as CountTable takes them. Returns how many, at least one.
  std::size_t count(const Workspace& space, const gpu::Buffer<std::uint32_t>& tokens,
                    std::size_t first, bool map_words);

  // Counts all of a run, or else throws. `pool` stands for the workspace's, and is then of no use.
  void count(const Workspace& space, const RunIndex& run, StoredPool& pool);

  // After a failure, it goes on where it was.
  void flush(const Workspace& space);

 private:
  void empty_table(const Workspace& space);

  std::optional<CountTable> table_;
  Accumulator accumulator_;
};

// For when pairs have come without their adjacent pairs, which would then tell of only a part of
// the text. The store keeps none from then on.
void drop_adjacent_pairs(const Workspace& space);

}  // namespace sheaf
