// Merging sorted changes into sorted segments. For each segment that some change falls in:
//
// 1. `resolve` finds each change's place among the old rows, works out the row's new count, and
//    adds the difference to the words' sums.
// 2. A scan of the rows gained and lost says how far each row moves.
// 3. `place_changed` and `place_unchanged` write the new segment.
//
// The other segments are shared with the old pool.

#include "engine/pools/segment_merge.h"

#include <cassert>

#include "base/pieces.h"
#include "gpu/primitives.h"
#include "kernels/pool.cl.h"

namespace sheaf {
namespace {

constexpr const char* kMerging = "merging";
constexpr const char* kNewRows = "the pools";

}  // namespace

std::vector<Segment> SegmentMerge::operator()(const std::vector<Segment>& segments,
                                              const Changes& changes) {
  assert(changes.amounts.size() == changes.size());
  assert(changes.mi.empty() || changes.mi.size() == changes.size());
  const std::vector<Segment> none(1);
  const std::vector<Segment>& old = segments.empty() ? none : segments;

  std::vector<Key> borders;
  for (std::size_t i = 1; i < old.size(); ++i) borders.push_back(old[i].first);
  std::vector<std::uint32_t> ends = gpu::lower_bounds(device_, changes.keys, borders);
  ends.push_back(gpu::u32(changes.size()));

  std::vector<Segment> merged;
  for (std::size_t i = 0; i < old.size(); ++i) {
    const std::uint32_t first = i == 0 ? 0 : ends[i - 1];
    if (first == ends[i]) {
      append_segment(device_, merged, old[i]);
      continue;
    }
    for (const Piece& piece : cut(old[i], changes, first, ends[i])) {
      append_segment(device_, merged, merge(old[i], changes, piece));
    }
  }
  if (!merged.empty()) merged.front().first = 0;
  return merged;
}

// Into pieces of about a segment's worth of changes, which bounds the scratch.
std::vector<SegmentMerge::Piece> SegmentMerge::cut(const Segment& old, const Changes& changes,
                                                   std::uint32_t first, std::uint32_t last) {
  const std::size_t most = segment_rows(device_);
  const std::size_t parts = divide_up(last - first, most);
  std::vector<Key> borders;
  for (std::size_t part = 1; part < parts; ++part) {
    borders.push_back(device_.read(changes.keys, first + (last - first) * part / parts));
  }
  const auto old_bounds = gpu::lower_bounds(device_, old.keys.load(), borders);
  const auto bounds = gpu::lower_bounds(device_, changes.keys, borders);

  std::vector<Piece> pieces{{old.first, 0, gpu::u32(old.size()), first, last}};
  for (std::size_t i = 0; i < borders.size(); ++i) {
    pieces.back().old_last = old_bounds[i];
    pieces.back().last = bounds[i];
    pieces.push_back({borders[i], old_bounds[i], gpu::u32(old.size()), bounds[i], last});
  }
  return pieces;
}

Segment SegmentMerge::merge(const Segment& old, const Changes& changes, const Piece& piece) {
  const std::uint32_t rows = piece.last - piece.first;
  const std::uint32_t old_rows = piece.old_last - piece.old_first;
  const bool has_mi = !old.mi.empty() || !changes.mi.empty();

  const auto places = device_.allocate<std::uint32_t>(rows, kMerging);
  const auto counts = device_.allocate<double>(rows, kMerging);
  const auto mi = device_.allocate<double>(has_mi ? rows : 0, kMerging);
  const auto fates = device_.allocate<std::uint8_t>(rows, kMerging);
  const auto shifts = device_.zeros<std::uint32_t>(rows + 1, kMerging);
  const auto device_flags = device_.zeros<std::uint32_t>(4, kMerging);
  kernels::pool::resolve(device_, {rows, device_.wide() ? 4 : device_.chunk()}, piece.first,
                         changes.keys, changes.amounts, changes.mi, changes.marks, changes.beneath,
                         changes.subtracts, piece.old_first, piece.old_last, old.keys, old.counts,
                         old.mi, old.marks, places, shifts, counts, mi, fates, sums_.left,
                         sums_.right, device_flags);
  gpu::exclusive_scan(device_, shifts);

  const std::uint32_t size = old_rows + device_.read(shifts, rows);
  const auto new_keys = device_.allocate<Key>(size, kNewRows);
  const auto new_counts = device_.allocate<double>(size, kNewRows);
  const auto new_mi = device_.allocate<double>(has_mi ? size : 0, kNewRows);
  const auto new_marks = device_.allocate<std::uint8_t>(size, kNewRows);
  const auto flags = device_.download(device_flags);
  outcome.changed |= flags[0] != 0;
  outcome.changed_without_mi |= flags[1] != 0;
  outcome.overdrawn |= flags[2] != 0;
  outcome.new_to_both_levels += flags[3];
  kernels::pool::place_changed(device_, rows, piece.first, changes.keys, places, shifts, counts, mi,
                               fates, new_keys, new_counts, new_mi, new_marks);
  kernels::pool::place_unchanged(device_, old_rows, piece.old_first, old.keys, old.counts, old.mi,
                                 old.marks, piece.first, piece.last, changes.keys, shifts, new_keys,
                                 new_counts, new_mi, new_marks);

  if (changes.may_erase || changes.subtracts) {
    const auto gone = gpu::select(device_, fates, kernels::kErased);
    const auto keys = device_.slice(changes.keys, piece.first, gone.empty() ? 0 : rows, kMerging);
    if (!gone.empty()) outcome.erased.emplace_back(gpu::gather(device_, keys, gone, kNewRows));
  }
  return {piece.first_key, gpu::Column(new_keys), gpu::Column(new_counts), gpu::Column(new_mi),
          gpu::Column(new_marks)};
}

Changes end_to_end(gpu::Device& device, const std::vector<Segment>& segments, const char* purpose) {
  std::size_t size = 0;
  for (const Segment& segment : segments) size += segment.size();
  Changes rows{device.allocate<Key>(gpu::u32(size), purpose),
               device.allocate<double>(size, purpose)};
  for (std::size_t at = 0; const Segment& segment : segments) {
    device.copy(segment.keys.load(), 0, rows.keys, at, segment.size());
    device.copy(segment.counts.load(), 0, rows.amounts, at, segment.size());
    at += segment.size();
  }
  return rows;
}

}  // namespace sheaf
