#include "engine/pools/recent_rows.h"

#include <algorithm>
#include <cassert>
#include <cmath>

#include "kernels/pool.cl.h"
#include "kernels/recent.cl.h"

namespace sheaf {
namespace {

constexpr const char* kRecent = "recent changes";

std::optional<std::uint32_t> slot_of(std::span<const Key> slots, std::uint32_t word) {
  const auto found = std::ranges::lower_bound(slots, make_key(word, 0));
  if (found == slots.end() || high_of(*found) != word) return std::nullopt;
  return low_of(*found);
}

// With a slot for both words of every pair.
std::vector<Key> with_slots_for(const std::vector<Key>& slots, std::span<const Key> pairs) {
  std::vector<std::uint32_t> words;
  for (const Key pair : pairs) words.insert(words.end(), {high_of(pair), low_of(pair)});
  std::ranges::sort(words);
  words.erase(std::unique(words.begin(), words.end()), words.end());
  std::vector<Key> added;
  for (const std::uint32_t word : words) {
    if (!slot_of(slots, word)) added.push_back(make_key(word, slots.size() + added.size()));
  }
  std::vector<Key> all(slots.size() + added.size());
  std::ranges::merge(slots, added, all.begin());
  return all;
}

// `keys` are on the device too, and in order.
gpu::Buffer<kernels::RowBeneath> rows_beneath(gpu::Device& device, const Pool& pool,
                                              std::span<const Key> keys,
                                              const gpu::Buffer<Key>& on_device,
                                              std::span<const Key> slots) {
  std::vector<kernels::RowBeneath> absent;
  absent.reserve(keys.size());
  for (const Key key : keys) {
    absent.push_back(
        {0, kNoMi,
         make_key(slot_of(slots, high_of(key)).value(), slot_of(slots, low_of(key)).value()), 0});
  }
  auto rows = device.upload(absent, kRecent);
  for (std::size_t first = 0, last = 0; first < keys.size(); first = last) {
    const std::size_t index = segment_of(pool.segments(), keys[first]);
    while (last < keys.size() && segment_of(pool.segments(), keys[last]) == index) ++last;
    const Segment& segment = pool.segments()[index];
    kernels::recent::find_beneath(device, last - first, first, on_device, segment.size(),
                                  segment.keys, segment.counts, segment.mi, segment.marks, rows);
  }
  return rows;
}

}  // namespace

std::size_t RecentRows::capacity(const gpu::Device& device, const Pool& pool) {
  return std::min(static_cast<std::size_t>(16 * std::sqrt(pool.size())), segment_rows(device));
}

MergeOutcome RecentRows::apply(const PoolContext& context, const Pool& pool,
                               const Changes& changes) {
  gpu::Device& device = context.device;
  assert(pool.kind() == PoolKind::pairs && !changes.may_erase && !changes.subtracts);
  assert(rows_.size() + changes.size() <= capacity(device, pool));
  const std::vector<Key> keys = device.download(changes.keys);
  auto slots = std::make_shared<const std::vector<Key>>(with_slots_for(*slots_, keys));

  Changes lifted = changes;
  lifted.beneath = rows_beneath(device, pool, keys, changes.keys, *slots);
  // A merge makes a column of MI only if one of its sides has one.
  if (rows_.mi.empty() && lifted.mi.empty() && pool.has_mi()) {
    lifted.mi = without_mi(device, keys.size());
  }
  const Sums::Draft gains{device.extend(left_gains_.load(), slots->size(), kRecent),
                          device.extend(right_gains_.load(), slots->size(), kRecent)};
  SegmentMerge merge(context, gains);
  const std::vector<Segment> merged = merge({rows_}, lifted);
  if (!merge.outcome.changed) return {};
  assert(merged.size() == 1);

  const gpu::Column left(gains.left), right(gains.right);  // The last that can throw.
  rows_ = merged.front();
  new_rows_ += merge.outcome.new_to_both_levels;
  slots_ = std::move(slots);
  left_gains_ = left;
  right_gains_ = right;
  return std::move(merge.outcome);
}

std::size_t RecentRows::compute_dirty_mi(const PoolContext& context, const Pool& pool) {
  gpu::Device& device = context.device;
  const Sums& sums = pool.sums();
  const auto mi = device.allocate<double>(rows_.size(), kRecent);
  const auto marks = device.allocate<std::uint8_t>(rows_.size(), kRecent);
  const auto computed = device.zeros<std::uint32_t>(1, kRecent);
  const double matrix_total = (context.unordered ? 2 : 1) * total(device, pool);
  kernels::recent::compute_dirty(
      device, rows_.size(), rows_.keys, rows_.counts, rows_.mi, rows_.marks, sums.exact_left(),
      sums.exact_right(), sums.exact_left().size(), device.upload(*slots_, kRecent), slots_->size(),
      left_gains_, right_gains_, context.unordered, matrix_total, mi, marks, computed);
  const std::size_t count = device.read(computed, 0);
  rows_ = {rows_.first, rows_.keys, rows_.counts, gpu::Column(mi), gpu::Column(marks)};
  return count;
}

std::vector<Pool::Value> RecentRows::get(gpu::Device& device, const Pool& pool,
                                         std::span<const Key> keys) const {
  if (empty()) return pool.get(device, keys);
  std::vector<Pool::Value> values = look_up(device, {&rows_, 1}, keys);
  std::vector<Key> missed;
  for (std::size_t i = 0; i < keys.size(); ++i) {
    if (values[i].count == 0) missed.push_back(keys[i]);
  }
  const std::vector<Pool::Value> beneath = pool.get(device, missed);
  auto next = beneath.begin();
  for (Pool::Value& value : values) {
    if (value.count == 0) value = *next++;
  }
  return values;
}

double RecentRows::total(gpu::Device& device, const Pool& pool) const {
  if (empty()) return pool.sums().total();
  const auto exact = device.slice(pool.sums().exact_total().load(), 0, 1, kRecent);
  const auto rounded = device.allocate<double>(1, kRecent);
  kernels::recent::add_up(device, {left_gains_.size(), device.chunk()}, left_gains_, exact);
  kernels::pool::round_total(device, 1, exact, rounded);
  return device.read(rounded, 0);
}

void RecentRows::sums_of(const PoolContext& context, const Pool& pool,
                         const gpu::Buffer<Key>& words, const gpu::Buffer<double>& left,
                         const gpu::Buffer<double>& right) const {
  gpu::Device& device = context.device;
  const Sums& sums = pool.sums();
  if (empty()) {
    kernels::pool::values_at(device, words.size(), words, sums.left(), sums.left().size(), left);
    kernels::pool::values_at(device, words.size(), words, sums.right(), sums.right().size(), right);
    return;
  }
  kernels::recent::round_listed(device, words.size(), words, sums.exact_left(), sums.exact_right(),
                                sums.exact_left().size(), device.upload(*slots_, kRecent),
                                slots_->size(), left_gains_, right_gains_, context.unordered, left,
                                right);
}

Changes RecentRows::as_changes() const {
  return {.keys = rows_.keys.load(),
          .amounts = rows_.counts.load(),
          .mi = rows_.mi.load(),
          .marks = rows_.marks.load()};
}

}  // namespace sheaf
