#include "engine/pools/unsaved_changes.h"

#include "gpu/primitives.h"
#include "kernels/pool.cl.h"

namespace sheaf {
namespace {

using storage::Table;

constexpr const char* kCheckpoint = "a checkpoint";

// Past this many batches of erased keys, saving the whole pool is simpler than keeping them.
constexpr std::size_t kMostErasedBatches = 4096;

Table table_of(PoolKind kind) {
  return kind == PoolKind::pairs      ? Table::pairs
         : kind == PoolKind::sections ? Table::sections
                                      : Table::word_counts;
}

// Lists the flagged rows of `keys` and `values` for a table.
void list_flagged(gpu::Device& device, const gpu::Buffer<std::uint8_t>& flags, std::uint8_t mask,
                  const gpu::Column<Key>& keys, const gpu::Column<double>& values, Table table,
                  Delta& delta) {
  if (flags.empty()) return;
  const auto rows = gpu::select(device, flags, mask);
  if (rows.empty()) return;
  delta.written.push_back(
      {gpu::Column(gpu::gather(device, keys.load(), rows, kCheckpoint)),
       {{table, gpu::Column(gpu::gather(device, values.load(), rows, kCheckpoint))}}});
}

void list_changed_sums(gpu::Device& device, const gpu::Column<double>& now,
                       const gpu::Column<double>& before, Table table, Delta& delta) {
  if (now == before) return;
  const auto flags = device.allocate<std::uint8_t>(now.size(), kCheckpoint);
  kernels::pool::flag_different(device, now.size(), now, before, before.size(), flags);
  list_flagged(device, flags, 1, gpu::Column(gpu::iota(device, now.size())), now, table, delta);
}

}  // namespace

void UnsavedChanges::note_merge(const MergeOutcome& outcome, bool was_empty, const Pool& pool) {
  erased_.insert(erased_.end(), outcome.erased.begin(), outcome.erased.end());
  std::size_t erased_rows = 0;
  for (const auto& keys : erased_) erased_rows += keys.size();
  if (was_empty || erased_.size() > kMostErasedBatches || erased_rows > pool.size()) *this = {};
}

void UnsavedChanges::note_mi_pass(bool of_all_pairs) {
  all_mi_ |= of_all_pairs;
  all_dirty_marks_ = true;
}

void UnsavedChanges::take(gpu::Device& device, Pool& pool, bool has_dirty, Delta& delta) {
  const PoolKind kind = pool.kind();
  std::vector<Table> patched;
  (all_counts_ ? delta.cleared : patched).push_back(table_of(kind));
  if (kind == PoolKind::pairs) {
    (all_mi_ ? delta.cleared : patched).push_back(Table::mi);
    (all_dirty_marks_ ? delta.cleared : patched).push_back(Table::dirty);
    if (all_counts_) {
      delta.cleared.insert(delta.cleared.end(), {Table::left_sums, Table::right_sums});
    }
    list_changed_sums(device, pool.sums().left(), saved_left_sums_, Table::left_sums, delta);
    list_changed_sums(device, pool.sums().right(), saved_right_sums_, Table::right_sums, delta);
  }
  for (const auto& keys : erased_) delta.erased.push_back({keys, patched});

  std::vector<Segment> segments = pool.segments();
  for (Segment& segment : segments) {
    list_rows(device, kind, segment, has_dirty, delta);
    if (kind != PoolKind::pairs || !has_dirty) {
      segment.marks = {};
    } else if (!segment.saved) {
      segment.marks = marks_among(device, segment, kDirty);
    }
  }
  pool.annotate(std::move(segments));
  mark_saved(pool);
}

void UnsavedChanges::list_rows(gpu::Device& device, PoolKind kind, const Segment& segment,
                               bool has_dirty, Delta& delta) const {
  Delta::Written whole{segment.keys, {}};
  if (all_counts_) whole.values.emplace_back(table_of(kind), segment.counts);
  if (all_mi_ && !segment.mi.empty()) whole.values.emplace_back(Table::mi, segment.mi);
  if (!whole.values.empty()) delta.written.push_back(std::move(whole));

  const auto list_marked = [&](std::uint8_t marks, const gpu::Column<double>& values, Table table) {
    list_flagged(device, segment.marks.load(), marks, segment.keys, values, table, delta);
  };
  if (!segment.saved && !all_counts_) {
    list_marked(kUnsavedCount, segment.counts, table_of(kind));
  }
  if (kind != PoolKind::pairs) return;
  if (!segment.saved && !all_mi_) list_marked(kUnsavedMi, segment.mi, Table::mi);
  if (has_dirty && all_dirty_marks_) {
    list_marked(kDirty, {}, Table::dirty);
  } else if (has_dirty && !segment.saved) {
    list_marked(kDirty | kUnsavedCount, {}, Table::dirty);
  }
}

void UnsavedChanges::mark_saved(Pool& pool) {
  std::vector<Segment> segments = pool.segments();
  for (Segment& segment : segments) segment.saved = true;
  pool.annotate(std::move(segments));
  all_counts_ = all_mi_ = all_dirty_marks_ = false;
  erased_.clear();
  saved_left_sums_ = pool.sums().left();
  saved_right_sums_ = pool.sums().right();
}

}  // namespace sheaf
