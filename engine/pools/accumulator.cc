#include "engine/pools/accumulator.h"

namespace sheaf {
namespace {

constexpr std::size_t kLevelRatio = 4;

// Moves the last level into the one above, or into `target`.
void move_up(const PoolContext& context, std::vector<Pool>& levels, Pool& target) {
  (levels.size() > 1 ? levels[levels.size() - 2] : target).add(context, levels.back());
  levels.pop_back();
}

}  // namespace

void Accumulator::add(const PoolContext& context, const Changes& additions, Pool& target) {
  // First, so that a failure here leaves the additions out.
  const auto above_last = [&] { return levels_.size() > 1 ? &levels_.back() - 1 : &target; };
  while (!empty() && kLevelRatio * levels_.back().size() >= above_last()->size()) {
    move_up(context, levels_, target);
  }

  Pool& smallest = empty() ? target : levels_.back();
  if (smallest.size() <= std::max(kLevelRatio * additions.size(), segment_rows(context.device))) {
    smallest.apply(context, additions);
  } else {
    Pool level;
    level.apply(context, additions);
    levels_.push_back(std::move(level));
  }
}

void Accumulator::flush(const PoolContext& context, Pool& target) {
  while (!empty()) move_up(context, levels_, target);
}

}  // namespace sheaf
