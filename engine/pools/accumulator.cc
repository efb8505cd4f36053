#include "engine/pools/accumulator.h"

#include <algorithm>
#include <cassert>

namespace sheaf {

void Accumulator::add(const PoolContext& context, const Changes& additions, StoredPool& target) {
  constexpr std::size_t kRatio = 4;  // Of the sizes of two levels.
  assert(!additions.may_erase && additions.mi.empty());
  if (additions.size() == 0) return;

  // First, so that a failure here leaves the additions out.
  const auto above_last = [&] {
    return levels_.size() > 1 ? levels_.end()[-2].size() : target.size();
  };
  while (!empty() && kRatio * levels_.back().size() >= above_last()) move_up(context, target);

  const std::size_t smallest = empty() ? target.size() : levels_.back().size();
  if (smallest > std::max(kRatio * additions.size(), segment_rows(context.device))) {
    Pool level;
    level.apply(context, additions);
    levels_.push_back(std::move(level));
  } else if (empty()) {
    target.apply(context, additions);
  } else {
    levels_.back().apply(context, additions);
  }
}

void Accumulator::flush(const PoolContext& context, StoredPool& target) {
  while (!empty()) move_up(context, target);
}

void Accumulator::move_up(const PoolContext& context, StoredPool& target) {
  if (levels_.size() > 1) {
    levels_.end()[-2].add(context, levels_.back());
  } else {
    target.add(context, levels_.back());
  }
  levels_.pop_back();
}

}  // namespace sheaf
