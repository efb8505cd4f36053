#include "engine/pools/stored_pool.h"

namespace sheaf {

void StoredPool::apply(const PoolContext& context, const Changes& changes) {
  Pool merged = map_;
  const MergeOutcome outcome = merged.apply(context, changes);
  accept(std::move(merged), outcome);
}

void StoredPool::add(const PoolContext& context, const Pool& other) {
  Pool merged = map_;
  const MergeOutcome outcome = merged.add(context, other);
  accept(std::move(merged), outcome);
}

bool StoredPool::subtract(const PoolContext& context, const Pool& other) {
  Pool merged = map_;
  const MergeOutcome outcome = merged.subtract(context, other);
  accept(std::move(merged), outcome);
  return !outcome.overdrawn;
}

void StoredPool::accept(Pool merged, const MergeOutcome& outcome) {
  if (!outcome.changed) return;
  unsaved_.note_merge(outcome, empty(), merged);  // First, since it alone can throw.
  mi_.note_merge(outcome, empty(), merged.empty());
  cache_.reset();
  map_ = std::move(merged);
}

void StoredPool::accept_mi(std::vector<Segment> segments, bool of_all_pairs) {
  map_.annotate(std::move(segments));
  unsaved_.note_mi_pass(of_all_pairs);
  of_all_pairs ? mi_.note_full_pass(map_.sums()) : mi_.note_dirty_pass();
  cache_.reset();
}

}  // namespace sheaf
