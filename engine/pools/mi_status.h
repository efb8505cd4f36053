#pragma once

#include "engine/pools/segment_merge.h"

namespace sheaf {

// The sums of the last full MI pass. With a pair's count they imply its MI, until that pair is
// counted, imported or recomputed. So a checkpoint saves these, and MI for such pairs alone.
struct MiBasis {
  gpu::Column<double> left{}, right{};
  double total = 0;
  double matrix_total = 0;  // See Sums.

  static MiBasis of(const Sums& sums) {
    return {sums.left(), sums.right(), sums.total(), sums.matrix_total()};
  }
  bool empty() const { return total == 0; }
};

// How the MI of a pool of pairs stands against its counts. A pair's MI rests on its own count and
// also on the sums, so one changed pair is dirty, and leaves all the others slightly stale.
struct MiStatus {
  bool stale = false;      // A full pass could change a value.
  bool has_dirty = false;  // A dirty pass has work.
  bool imported = false;   // Every value came with its pair, so none rests on the sums.
  MiBasis basis{};

  void note_merge(const MergeOutcome& outcome, bool was_empty, bool is_empty) {
    imported = (was_empty || imported) && !outcome.changed_without_mi;
    stale = !is_empty && !imported;
    has_dirty = !is_empty && (has_dirty || outcome.changed_without_mi);
    if (is_empty) basis = {};
  }

  void note_dirty_pass() { has_dirty = imported = false; }
  void note_full_pass(const Sums& sums) { *this = {.basis = MiBasis::of(sums)}; }
};

}  // namespace sheaf
