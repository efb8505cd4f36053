#include "engine/evaluate/statistics.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <vector>

namespace sheaf::evaluate {
namespace {

using Tally = std::map<std::uint32_t, double>;

template <class Counts>
double total_of(const Counts& counts) {
  double total = 0;
  for (const auto& [key, count] : counts) total += count;
  return total;
}

template <class Counts>
double entropy_of(const Counts& counts) {
  const double total = total_of(counts);
  double entropy = 0;
  for (const auto& [key, count] : counts) entropy -= count / total * std::log2(count / total);
  return entropy;
}

// Less their mean.
std::vector<double> centred_ranks(std::span<const double> values) {
  std::vector<double> sorted(values.begin(), values.end());
  std::ranges::sort(sorted);
  std::vector<double> ranks;
  ranks.reserve(values.size());
  for (const double value : values) {
    const auto below = std::ranges::lower_bound(sorted, value) - sorted.begin();
    const auto above = sorted.end() - std::ranges::upper_bound(sorted, value);
    ranks.push_back(static_cast<double>(below - above) / 2);
  }
  return ranks;
}

double dot(const std::vector<double>& xs, const std::vector<double>& ys) {
  return std::inner_product(xs.begin(), xs.end(), ys.begin(), 0.0);
}

}  // namespace

double many_to_one(const Contingency& tokens) {
  Tally commonest;
  for (const auto& [key, count] : tokens) {
    commonest[key.first] = std::max(commonest[key.first], count);
  }
  return total_of(commonest) / total_of(tokens);
}

double v_measure(const Contingency& tokens) {
  Tally classes, tags;
  for (const auto& [key, count] : tokens) {
    classes[key.first] += count;
    tags[key.second] += count;
  }
  const double apart = entropy_of(classes) + entropy_of(tags);
  return apart == 0 ? 1 : std::clamp(2 * (apart - entropy_of(tokens)) / apart, 0.0, 1.0);
}

std::optional<double> spearman(std::span<const double> xs, std::span<const double> ys) {
  const std::vector<double> x = centred_ranks(xs), y = centred_ranks(ys);
  const double spread = std::sqrt(dot(x, x) * dot(y, y));
  return spread > 0 ? std::optional(dot(x, y) / spread) : std::nullopt;
}

}  // namespace sheaf::evaluate
