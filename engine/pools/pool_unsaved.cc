// What a pool has to tell the next checkpoint.

#include "engine/pools/pool.h"
#include "gpu/primitives.h"

namespace sheaf {
namespace {

using storage::Table;

constexpr const char* kCheckpoint = "a checkpoint";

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
  device.run("pool.flag_different", now.size(), now, before, gpu::u32(before.size()), flags);
  list_flagged(device, flags, 1, gpu::Column(gpu::iota(device, now.size())), now, table, delta);
}

}  // namespace

void Pool::take_unsaved(gpu::Device& device, Delta& delta) {
  std::vector<Table> patched;
  (unsaved_.all_counts ? delta.cleared : patched).push_back(table_of(kind_));
  if (kind_ == PoolKind::pairs) {
    (unsaved_.all_mi ? delta.cleared : patched).push_back(Table::mi);
    (unsaved_.all_dirty_marks ? delta.cleared : patched).push_back(Table::dirty);
    if (unsaved_.all_counts) {
      delta.cleared.insert(delta.cleared.end(), {Table::left_sums, Table::right_sums});
    }
    list_changed_sums(device, sums_.left(), unsaved_.left_sums, Table::left_sums, delta);
    list_changed_sums(device, sums_.right(), unsaved_.right_sums, Table::right_sums, delta);
  }
  for (const auto& keys : unsaved_.erased) delta.erased.push_back({keys, patched});

  std::vector<Segment> segments = segments_;
  for (Segment& segment : segments) {
    list_unsaved_rows(device, segment, delta);
    if (kind_ != PoolKind::pairs || !mi_owed_) {
      segment.marks = {};
    } else if (!segment.saved) {
      segment.marks = marks_among(device, segment, kDirty);
    }
  }
  segments_ = std::move(segments);
  mark_saved();
}

void Pool::list_unsaved_rows(gpu::Device& device, const Segment& segment, Delta& delta) const {
  Delta::Written whole{segment.keys, {}};
  if (unsaved_.all_counts) whole.values.emplace_back(table_of(kind_), segment.counts);
  if (unsaved_.all_mi && !segment.mi.empty()) whole.values.emplace_back(Table::mi, segment.mi);
  if (!whole.values.empty()) delta.written.push_back(std::move(whole));

  const auto list_marked = [&](std::uint8_t marks, const gpu::Column<double>& values, Table table) {
    list_flagged(device, segment.marks.load(), marks, segment.keys, values, table, delta);
  };
  if (!segment.saved && !unsaved_.all_counts) {
    list_marked(kUnsavedCount, segment.counts, table_of(kind_));
  }
  if (kind_ != PoolKind::pairs) return;
  if (!segment.saved && !unsaved_.all_mi) list_marked(kUnsavedMi, segment.mi, Table::mi);
  if (mi_owed_ && unsaved_.all_dirty_marks) {
    list_marked(kDirty, {}, Table::dirty);
  } else if (mi_owed_ && !segment.saved) {
    list_marked(kDirty | kUnsavedCount, {}, Table::dirty);
  }
}

void Pool::mark_saved() {
  unsaved_ = {false, false, false, {}, sums_.left(), sums_.right()};
  for (Segment& segment : segments_) segment.saved = true;
}

void Pool::mark_unsaved() { unsaved_ = {}; }

}  // namespace sheaf
