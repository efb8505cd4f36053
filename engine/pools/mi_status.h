#pragma once

#include "engine/pools/segment_merge.h"

namespace sheaf {

// How the MI of a pool of pairs stands against its counts. A pair's MI rests on its own count and
// also on the sums, so one changed pair is dirty, and leaves all the others slightly stale.
struct MiStatus {
  bool stale = false;      // A full pass could change a value.
  bool has_dirty = false;  // A dirty pass has work.
  bool imported = false;   // Every value came with its pair, so none rests on the sums.

  void note_merge(const MergeOutcome& outcome, bool was_empty, bool is_empty) {
    imported = (was_empty || imported) && !outcome.changed_without_mi;
    stale = !is_empty && !imported;
    has_dirty = !is_empty && (has_dirty || outcome.changed_without_mi);
  }

  void note_pass(bool of_all_pairs) { *this = {.stale = stale && !of_all_pairs}; }
};

}  // namespace sheaf
