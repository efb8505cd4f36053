#include "engine/pools/stored_pool.h"

namespace sheaf {

void StoredPool::apply(const PoolContext& context, const Changes& changes) {
  if (changes.size() == 0) return;
  change(context, [&](Pool& pool) { return pool.apply(context, changes); });
}

void StoredPool::apply_all(const PoolContext& context, const NextChanges& next) {
  change(context, [&](Pool& pool) { return pool.apply_all(context, next); });
}

void StoredPool::add(const PoolContext& context, const Pool& other) {
  change(context, [&](Pool& pool) { return pool.add(context, other); });
}

bool StoredPool::subtract(const PoolContext& context, const Pool& other) {
  return !change(context, [&](Pool& pool) { return pool.subtract(context, other); }).overdrawn;
}

MergeOutcome StoredPool::change(const PoolContext& context,
                                const std::function<MergeOutcome(Pool&)>& merge) {
  settle(context);
  Pool merged = map_;
  MergeOutcome outcome = merge(merged);
  if (!outcome.changed) return outcome;
  unsaved_.note_merge(outcome, empty(), merged);  // First, since it alone can throw.
  mi_.note_merge(outcome, empty(), merged.empty());
  cache_.reset();
  map_ = std::move(merged);
  return outcome;
}

void StoredPool::apply_as_recent(const PoolContext& context, const Changes& changes) {
  if (changes.size() == 0) return;
  const std::size_t capacity = RecentRows::capacity(context.device, map_);
  if (kind() != PoolKind::pairs || changes.may_erase || changes.subtracts ||
      changes.size() > capacity / 2) {
    return apply(context, changes);
  }
  if (recent_.rows().size() + changes.size() > capacity) settle(context);
  if (recent_.empty()) dirty_beneath_ = mi_.has_dirty;
  const MergeOutcome outcome = recent_.apply(context, map_, changes);
  if (outcome.changed) mi_.note_merge(outcome, /*was_empty=*/false, /*is_empty=*/false);
}

void StoredPool::settle(const PoolContext& context) {
  if (recent_.empty()) return;
  RecentRows none;
  map_.apply(context, recent_.as_changes());
  recent_ = std::move(none);
  cache_.reset();
}

std::optional<std::size_t> StoredPool::compute_recent_mi(const PoolContext& context) {
  // A pass that may reach every pair would be a full one.
  if (recent_.empty() || dirty_beneath_ || recent_.rows().size() == size()) return std::nullopt;
  const std::size_t computed = recent_.compute_dirty_mi(context, map_);
  unsaved_.note_mi_pass(/*of_all_pairs=*/false);
  mi_.note_dirty_pass();
  return computed;
}

void StoredPool::accept_mi(std::vector<Segment> segments, bool of_all_pairs) {
  assert(recent_.empty());
  map_.annotate(std::move(segments));
  unsaved_.note_mi_pass(of_all_pairs);
  of_all_pairs ? mi_.note_full_pass(map_.sums()) : mi_.note_dirty_pass();
  cache_.reset();
}

}  // namespace sheaf
