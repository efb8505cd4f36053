#include "engine/pools/unsaved_changes.h"

#include "gpu/primitives.h"
#include "kernels/mi.cl.h"
#include "kernels/pool.cl.h"

namespace sheaf {
namespace {

using storage::Table;

constexpr const char* kCheckpoint = "a checkpoint";

// Past this many batches of erased keys, saving the whole pool is simpler than keeping them.
constexpr std::size_t kMostErasedBatches = 4096;

Table table_of(PoolKind kind) {
  return kind == PoolKind::pairs            ? Table::pairs
         : kind == PoolKind::sections       ? Table::sections
         : kind == PoolKind::adjacent_pairs ? Table::adjacent_pairs
                                            : Table::word_counts;
}

// Lists the flagged rows of `keys` and `values` for a table.
void list_flagged(gpu::Device& device, const gpu::Buffer<std::uint8_t>& flags, std::uint8_t mask,
                  const gpu::Column<Key>& keys, const gpu::Column<double>& values, Table table,
                  Delta& delta) {
  if (flags.empty()) return;
  const auto rows = gpu::select(device, flags, mask);
  if (rows.empty()) return;
  delta.written.push_back({table, gpu::Column(gpu::gather(device, keys.load(), rows, kCheckpoint)),
                           gpu::Column(gpu::gather(device, values.load(), rows, kCheckpoint))});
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

void UnsavedChanges::take(gpu::Device& device, Pool& pool, const MiStatus& mi, Delta& delta) {
  const bool of_pairs = pool.kind() == PoolKind::pairs;
  const Table counts = table_of(pool.kind());
  std::vector<Table> patched;
  (all_counts_ ? delta.cleared : patched).push_back(counts);
  if (of_pairs) {
    (all_mi_ ? delta.cleared : patched).push_back(Table::mi);
    (all_dirty_marks_ ? delta.cleared : patched).push_back(Table::dirty);
    list_sums(device, pool.sums(), mi.basis, delta);
  }
  for (const auto& keys : erased_) delta.erased.push_back({keys, patched});

  std::vector<Segment> segments = pool.segments();
  for (Segment& segment : segments) {
    if (all_counts_) {
      delta.written.push_back({counts, segment.keys, segment.counts});
    } else if (!segment.saved) {
      list_flagged(device, segment.marks.load(), kUnsavedCount, segment.keys, segment.counts,
                   counts, delta);
    }
    if (of_pairs) list_mi(device, segment, mi, delta);
    if (!of_pairs || !mi.has_dirty) {
      segment.marks = {};
    } else if (!segment.saved) {
      segment.marks = marks_among(device, segment, kDirty);
    }
  }
  pool.annotate(std::move(segments));
  mark_saved(pool, mi);
}

void UnsavedChanges::list_sums(gpu::Device& device, const Sums& sums, const MiBasis& basis,
                               Delta& delta) const {
  const auto list = [&](const auto& now, const auto& before, Table table) {
    if (all_counts_) delta.cleared.push_back(table);
    list_changed_sums(device, now, before, table, delta);
  };
  list(sums.left(), saved_left_sums_, Table::left_sums);
  list(sums.right(), saved_right_sums_, Table::right_sums);
  list(basis.left, saved_basis_.left, Table::basis_left_sums);
  list(basis.right, saved_basis_.right, Table::basis_right_sums);
}

void UnsavedChanges::list_mi(gpu::Device& device, const Segment& segment, const MiStatus& mi,
                             Delta& delta) const {
  const auto list_marked = [&](std::uint8_t marks, const gpu::Column<double>& values, Table table) {
    list_flagged(device, segment.marks.load(), marks, segment.keys, values, table, delta);
  };
  if (mi.has_dirty && all_dirty_marks_) {
    list_marked(kDirty, {}, Table::dirty);
  } else if (mi.has_dirty && !segment.saved) {
    list_marked(kDirty | kUnsavedCount, {}, Table::dirty);
  }

  if (segment.mi.empty()) return;
  if (!all_mi_) {
    if (!segment.saved) list_marked(kUnsavedMi, segment.mi, Table::mi);
  } else if (mi.basis.empty()) {
    delta.written.push_back({Table::mi, segment.keys, segment.mi});
  } else if (mi.stale) {  // Otherwise nothing has changed since the pass.
    const auto flags = device.allocate<std::uint8_t>(segment.size(), kCheckpoint);
    kernels::mi::flag_not_implied(device, segment.size(), segment.keys, segment.counts, segment.mi,
                                  segment.marks, mi.basis.left, mi.basis.right,
                                  mi.basis.left.size(), mi.basis.matrix_total, flags);
    list_flagged(device, flags, 1, segment.keys, segment.mi, Table::mi, delta);
  }
}

void UnsavedChanges::mark_saved(Pool& pool, const MiStatus& mi) {
  std::vector<Segment> segments = pool.segments();
  for (Segment& segment : segments) segment.saved = true;
  pool.annotate(std::move(segments));
  all_counts_ = all_mi_ = all_dirty_marks_ = false;
  erased_.clear();
  saved_left_sums_ = pool.sums().left();
  saved_right_sums_ = pool.sums().right();
  saved_basis_ = mi.basis;
}

}  // namespace sheaf
