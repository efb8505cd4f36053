#include "engine/collocations/association.h"

#include <cmath>

#include "base/mi.h"

namespace sheaf {
namespace {

// 2 Σ o ln(o / e) over the four cells. Each cell is off its expectation by the same `excess`, up or
// down. The last cell is nearly the total, so its o / e would round that away.
double log_likelihood(const Contingency& table, double excess) {
  const auto [count, left, right, total] = table;
  const auto term = [&](double observed, double expected, double difference) {
    if (observed <= 0 || expected <= 0) return 0.0;
    const bool is_near = std::abs(difference) < expected / 2;
    return observed * (is_near ? std::log1p(difference / expected) : std::log(observed / expected));
  };
  const double sum =
      term(count, left * right / total, excess) +
      term(left - count, left * (total - right) / total, -excess) +
      term(right - count, (total - left) * right / total, -excess) +
      term(total - left - right + count, (total - left) * (total - right) / total, excess);
  return std::copysign(2 * sum, excess);
}

}  // namespace

double association_of(Association measure, const Contingency& table) {
  const auto [count, left, right, total] = table;
  const double excess = count - left * right / total;
  switch (measure) {
    case Association::logdice:
      return 14 + std::log2(2 * count / (left + right));
    case Association::loglik:
      return log_likelihood(table, excess);
    case Association::npmi:
      return count < total ? mi_of(count, left, right, total) / std::log2(total / count) : 1;
    case Association::t:
      return excess / std::sqrt(count);
    case Association::mi:
      return mi_of(count, left, right, total);
    case Association::count:
      break;
  }
  return count;
}

}  // namespace sheaf
