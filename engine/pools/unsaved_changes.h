#pragma once

#include "engine/pools/delta.h"
#include "engine/pools/mi_status.h"
#include "engine/pools/pool.h"

namespace sheaf {

// How a pool differs from what the store holds of it. Single rows carry their own marks (see
// Segment); this knows the rest: the tables to write whole, the erased keys and the saved sums.
//
// A new one says that nothing is saved, so the next checkpoint replaces the store's tables.
class UnsavedChanges {
 public:
  // `pool` is what the merge has left.
  void note_merge(const MergeOutcome& outcome, bool was_empty, const Pool& pool);
  void note_mi_pass(bool of_all_pairs);

  // Adds all that is unsaved to `delta`, and counts it as saved.
  void take(gpu::Device& device, Pool& pool, const MiStatus& mi, Delta& delta);
  void mark_saved(Pool& pool, const MiStatus& mi);

 private:
  void list_sums(gpu::Device& device, const Sums& sums, const MiBasis& basis, Delta& delta) const;
  void list_mi(gpu::Device& device, const Segment& segment, const MiStatus& mi, Delta& delta) const;

  bool all_counts_ = true;
  bool all_mi_ = true;
  bool all_dirty_marks_ = true;
  std::vector<gpu::Column<Key>> erased_;
  gpu::Column<double> saved_left_sums_, saved_right_sums_;
  MiBasis saved_basis_;
};

}  // namespace sheaf
