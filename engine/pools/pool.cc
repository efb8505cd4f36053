#include "engine/pools/pool.h"

#include <algorithm>
#include <map>

#include "gpu/primitives.h"

namespace sheaf {
namespace {

constexpr std::size_t kScanRows = 1 << 16;

// Past this many batches of erased keys, saving the whole pool is simpler than keeping them.
constexpr std::size_t kMostErasedBatches = 4096;

template <class Items>
std::size_t rows_in(const Items& items) {
  std::size_t rows = 0;
  for (const auto& item : items) rows += item.size();
  return rows;
}

std::size_t segment_of(const std::vector<Segment>& segments, Key key) {
  const auto after = std::upper_bound(segments.begin() + 1, segments.end(), key,
                                      [](Key k, const Segment& s) { return k < s.first; });
  return after - segments.begin() - 1;
}

}  // namespace

std::vector<Pair> pairs_of(const HostRows& rows) {
  std::vector<Pair> pairs(rows.keys.size());
  for (std::size_t i = 0; i < pairs.size(); ++i) {
    pairs[i] = {WordId{high_of(rows.keys[i])}, WordId{low_of(rows.keys[i])}, rows.counts[i],
                rows.mi.empty() ? kNoMi : rows.mi[i]};
  }
  return pairs;
}

Pool::Pool(const PoolContext& context, PoolKind kind, std::vector<Segment> segments)
    : kind_(kind), segments_(std::move(segments)) {
  if (empty() || kind == PoolKind::plain) return;
  const Sums::Draft draft = sums_.draft(context, kind);
  for (const Segment& segment : segments_) {
    context.device.run_chunks("pool.add_sums", segment.size(), context.device.chunk(), segment.keys,
                              segment.counts, draft.left, draft.right);
  }
  sums_ = Sums(context, draft);
}

std::size_t Pool::size() const { return rows_in(segments_); }

void Pool::apply(const PoolContext& context, const Changes& changes) {
  merge(context, changes.size() == 0 ? 0 : 1, [&](std::size_t) { return changes; });
}

void Pool::add(const PoolContext& context, const Pool& other) {
  merge(context, other.segments_.size(), [&](std::size_t i) {
    return Changes{other.segments_[i].keys.load(), other.segments_[i].counts.load()};
  });
}

void Pool::merge(const PoolContext& context, std::size_t batches,
                 const std::function<Changes(std::size_t)>& batch) {
  if (batches == 0) return;
  const Sums::Draft draft = sums_.draft(context, kind_);
  SegmentMerge merged(context, draft);
  Pool next = *this;
  for (std::size_t i = 0; i < batches; ++i) next.segments_ = merged(next.segments_, batch(i));
  if (!merged.changed) return;
  next.sums_ = Sums(context, draft);

  auto& erased = next.unsaved_.erased;
  erased.insert(erased.end(), merged.erased.begin(), merged.erased.end());
  if (empty() || erased.size() > kMostErasedBatches || rows_in(erased) > next.size()) {
    next.mark_unsaved();
  }
  next.mi_given_ = (empty() || mi_given_) && !merged.changed_without_mi;
  next.mi_stale_ = !next.empty() && !next.mi_given_;
  next.mi_owed_ = !next.empty() && (mi_owed_ || merged.changed_without_mi);
  next.mi_index_ = {};
  *this = std::move(next);
}

std::vector<Pool::Value> Pool::get(gpu::Device& device, std::span<const Key> keys) const {
  std::vector<Value> values(keys.size(), {0, kNoMi});
  if (empty()) return values;
  std::map<std::size_t, std::vector<std::size_t>> asked_of;
  for (std::size_t i = 0; i < keys.size(); ++i) {
    asked_of[segment_of(segments_, keys[i])].push_back(i);
  }

  for (const auto& [index, asked] : asked_of) {
    const Segment& segment = segments_[index];
    for (std::size_t first = 0; first < asked.size(); first += batch_rows(device)) {
      std::vector<Key> wanted(std::min(batch_rows(device), asked.size() - first));
      for (std::size_t i = 0; i < wanted.size(); ++i) wanted[i] = keys[asked[first + i]];
      const auto found = device.allocate<Value>(wanted.size(), "reading");
      device.run("pool.look_up", wanted.size(), device.upload(wanted, "reading"),
                 gpu::u32(segment.size()), segment.keys, segment.counts, segment.mi, found);
      const auto answers = device.download(found);
      for (std::size_t i = 0; i < answers.size(); ++i) values[asked[first + i]] = answers[i];
    }
  }
  return values;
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

void Pool::set_mi_state(bool stale, bool owed) {
  mi_stale_ = stale;
  mi_owed_ = owed;
}

void Pool::accept_mi(std::vector<Segment> segments, bool all) {
  segments_ = std::move(segments);
  mi_index_ = {};
  unsaved_.all_mi |= all;
  unsaved_.all_dirty_marks = true;
  mi_given_ = false;
  set_mi_state(mi_stale_ && !all, false);
}

}  // namespace sheaf
