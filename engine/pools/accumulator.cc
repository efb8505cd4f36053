#include "engine/pools/accumulator.h"

#include <algorithm>
#include <cassert>

namespace sheaf {
namespace {

constexpr std::size_t kLevelRatio = 4;  // Of the sizes of two levels.

// The rows that can be merged without leaving the device. A row takes 17 bytes, a merge holds the
// old rows beside the new, and the rest is for counting.
std::size_t resident_rows(const gpu::Device& device) { return device.budget() / 48; }

bool has_outgrown(const gpu::Device& device, const StoredPool& pool) {
  return pool.size() > resident_rows(device);
}

}  // namespace

void Accumulator::add(const PoolContext& context, const Changes& additions, StoredPool& target) {
  assert(!additions.may_erase && additions.mi.empty());
  if (additions.size() == 0) return;

  // First, so that a failure here leaves the additions out.
  while (!levels_.empty() && last_is_due(context.device, target)) move_up(context, target);
  if (on_host_.full()) on_host_.flush(context, target);

  const std::size_t smallest = levels_.empty() ? target.size() : levels_.back().size();
  if (smallest > std::max(kLevelRatio * additions.size(), segment_rows(context.device)) ||
      (levels_.empty() && has_outgrown(context.device, target))) {
    Pool level;
    level.apply(context, additions);
    levels_.push_back(std::move(level));
  } else if (levels_.empty()) {
    target.apply(context, additions);
  } else {
    levels_.back().apply(context, additions);
  }
}

void Accumulator::flush(const PoolContext& context, StoredPool& target) {
  while (levels_.size() > 1) move_up(context, target);
  if (!levels_.empty() && on_host_.empty()) {
    target.add(context, levels_.back());
    levels_.clear();
  }
  if (!levels_.empty()) move_up(context, target);
  on_host_.flush(context, target);
}

bool Accumulator::last_is_due(const gpu::Device& device, const StoredPool& target) const {
  const std::size_t size = levels_.back().size();
  if (levels_.size() > 1) return kLevelRatio * size >= levels_.end()[-2].size();
  if (has_outgrown(device, target)) return 2 * size >= resident_rows(device);
  return kLevelRatio * size >= target.size();
}

void Accumulator::move_up(const PoolContext& context, StoredPool& target) {
  if (levels_.size() > 1) {
    levels_.end()[-2].add(context, levels_.back());
  } else if (has_outgrown(context.device, target)) {
    const gpu::Profiler::Step step(context.device.profiler(), "keep on the host");
    on_host_.add(levels_.back());
  } else {
    target.add(context, levels_.back());
  }
  levels_.pop_back();
}

}  // namespace sheaf
