#include "engine/pools/pool.h"

#include <algorithm>
#include <cassert>
#include <map>

#include "gpu/primitives.h"
#include "kernels/pool.cl.h"

namespace sheaf {
namespace {

constexpr std::size_t kScanRows = 1 << 16;

}  // namespace

std::size_t segment_of(std::span<const Segment> segments, Key key) {
  const auto after = std::upper_bound(segments.begin() + 1, segments.end(), key,
                                      [](Key k, const Segment& s) { return k < s.first; });
  return after - segments.begin() - 1;
}

std::vector<Pool::Value> look_up(gpu::Device& device, std::span<const Segment> segments,
                                 std::span<const Key> keys) {
  std::vector<Pool::Value> values(keys.size(), {0, kNoMi});
  if (segments.empty()) return values;
  std::map<std::size_t, std::vector<std::size_t>> asked_of;
  for (std::size_t i = 0; i < keys.size(); ++i) {
    asked_of[segment_of(segments, keys[i])].push_back(i);
  }

  for (const auto& [index, asked] : asked_of) {
    const Segment& segment = segments[index];
    for (std::size_t first = 0; first < asked.size(); first += batch_rows(device)) {
      std::vector<Key> wanted(std::min(batch_rows(device), asked.size() - first));
      for (std::size_t i = 0; i < wanted.size(); ++i) wanted[i] = keys[asked[first + i]];
      const auto found = device.allocate<Pool::Value>(wanted.size(), "reading");
      kernels::pool::look_up(device, wanted.size(), device.upload(wanted, "reading"),
                             segment.size(), segment.keys, segment.counts, segment.mi, found);
      const auto answers = device.download(found);
      for (std::size_t i = 0; i < answers.size(); ++i) values[asked[first + i]] = answers[i];
    }
  }
  return values;
}

Pool::Pool(const PoolContext& context, PoolKind kind, std::vector<Segment> segments)
    : kind_(kind), segments_(std::move(segments)) {
  if (empty() || !has_sums(kind)) return;
  const Sums::Draft draft = sums_.draft(context, kind);
  for (const Segment& segment : segments_) {
    kernels::pool::add_sums(context.device, {segment.size(), context.device.chunk()}, segment.keys,
                            segment.counts, draft.left, draft.right);
  }
  sums_ = Sums(context, draft);
}

std::size_t Pool::size() const {
  std::size_t rows = 0;
  for (const Segment& segment : segments_) rows += segment.size();
  return rows;
}

bool Pool::has_mi() const {
  return std::ranges::any_of(segments_, [](const Segment& segment) { return !segment.mi.empty(); });
}

MergeOutcome Pool::apply(const PoolContext& context, const Changes& changes) {
  if (changes.size() == 0) return {};
  std::optional<Changes> only = changes;
  return apply_all(context, [&] { return std::exchange(only, std::nullopt); });
}

MergeOutcome Pool::add(const PoolContext& context, const Pool& other) {
  return apply_all(context, other.as_changes(/*subtracts=*/false));
}

MergeOutcome Pool::subtract(const PoolContext& context, const Pool& other) {
  return apply_all(context, other.as_changes(/*subtracts=*/true));
}

NextChanges Pool::as_changes(bool subtracts) const {
  return [this, subtracts, next = std::size_t{0}]() mutable -> std::optional<Changes> {
    if (next == segments_.size()) return std::nullopt;
    const Segment& segment = segments_[next++];
    return Changes{
        .keys = segment.keys.load(), .amounts = segment.counts.load(), .subtracts = subtracts};
  };
}

MergeOutcome Pool::apply_all(const PoolContext& context, const NextChanges& next) {
  std::optional<Changes> changes = next();
  if (!changes) return {};
  const Sums::Draft draft = sums_.draft(context, kind_);
  SegmentMerge merged(context, draft);
  std::vector<Segment> segments = segments_;
  for (; changes; changes = next()) {
    segments = merged(segments, *changes);
    changes.reset();  // So that two batches never share the device.
  }
  if (merged.outcome.overdrawn) return {.overdrawn = true};
  if (!merged.outcome.changed) return {};
  sums_ = Sums(context, draft);
  segments_ = std::move(segments);
  return std::move(merged.outcome);
}

void Pool::scan(gpu::Device& device, KeyRange range,
                const std::function<void(const HostRows&)>& visit) const {
  if (empty() || range.first >= range.last) return;
  const std::size_t first_segment = segment_of(segments_, range.first);
  const std::size_t last_segment = segment_of(segments_, range.last - 1);
  for (std::size_t index = first_segment; index <= last_segment; ++index) {
    const Segment& segment = segments_[index];
    std::vector<std::uint32_t> bounds{0, gpu::u32(segment.size())};
    if (index == first_segment || index == last_segment) {
      bounds = gpu::lower_bounds(device, segment.keys.load(), {{range.first, range.last}});
    }
    for (std::size_t first = bounds[0]; first < bounds[1]; first += kScanRows) {
      const std::size_t rows = std::min(kScanRows, bounds[1] - first);
      visit({segment.keys.read(first, rows), segment.counts.read(first, rows),
             segment.mi.read(first, segment.mi.empty() ? 0 : rows)});
    }
  }
}

void Pool::annotate(std::vector<Segment> segments) {
  assert(std::ranges::equal(segments, segments_, [](const Segment& a, const Segment& b) {
    return a.keys == b.keys && a.counts == b.counts;
  }));
  segments_ = std::move(segments);
}

}  // namespace sheaf
