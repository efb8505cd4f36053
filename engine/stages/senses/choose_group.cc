#include "engine/stages/senses/choose_group.h"

#include <algorithm>
#include <bit>
#include <cassert>
#include <cmath>

#include "engine/stages/senses/vote.h"

namespace sheaf {
namespace {

constexpr double kSeedMi = 4;
constexpr double kMemberMi = 1;
constexpr std::size_t kToleranceSteps = 85;  // Of a tenth each.
constexpr std::size_t kFastGrowth = 3;       // Members, within
constexpr std::size_t kGrowthSteps = 10;     // so many steps.
constexpr double kLeastAgreement = 0.2;

Group seed_of(const RowMi& mi) {
  Group seed;
  double best = -HUGE_VAL;
  for (std::uint32_t a = 0; a < mi.size(); ++a) {
    for (std::uint32_t b = a + 1; b < mi.size(); ++b) {
      if (!(mi(a, b) > kSeedMi)) continue;
      const double ranked = mi(a, b) + std::log2(mi.shares[a] * mi.shares[b]) / 2;
      if (ranked <= best) continue;
      best = ranked;
      seed = {a, b};
    }
  }
  return seed;
}

Group grown_within(const RowMi& mi, Group group, double tolerance) {
  const double near = mi(group[0], group[1]) - tolerance;
  for (std::uint32_t row = 0; row < mi.size() && group.size() <= kLargestGroup; ++row) {
    if (row == group[0] || row == group[1]) continue;
    const auto members_from = [&](double least) -> std::size_t {
      return std::ranges::count_if(group, [&](auto member) { return mi(row, member) >= least; });
    };
    if (members_from(kMemberMi) == group.size() && members_from(near) >= quorum_of(group.size())) {
      group.push_back(row);
    }
  }
  return group;
}

// Of the columns in which any of these members exceeds the noise, the share in which a quorum do.
// NaN, which is neither low nor high, if there are none.
double agreement_of(std::uint32_t members, std::span<const std::uint32_t> columns) {
  double held = 0;
  double agreed = 0;
  for (std::uint32_t holders = 0; holders < columns.size(); ++holders) {
    const std::size_t votes = std::popcount(holders & members);
    if (votes > 0) held += columns[holders];
    if (votes >= quorum_of(std::popcount(members))) agreed += columns[holders];
  }
  return held > 0 ? agreed / held : NAN;
}

}  // namespace

Group choose_group(const RowMi& mi) {
  const Group seed = seed_of(mi);
  if (seed.empty()) return {};
  Group chosen = seed;
  std::vector<std::size_t> sizes(kGrowthSteps, seed.size());
  for (std::size_t step = 1; step <= kToleranceSteps; ++step) {
    Group group = grown_within(mi, seed, static_cast<double>(step) / 10);
    const std::size_t earlier = sizes[sizes.size() - kGrowthSteps];
    if (group.size() > kLargestGroup || group.size() >= earlier + kFastGrowth) break;
    sizes.push_back(group.size());
    chosen = std::move(group);
  }
  return chosen;
}

Group prune_group(const Group& group, std::span<const std::uint32_t> columns) {
  assert(columns.size() == std::size_t{1} << group.size());
  auto members = static_cast<std::uint32_t>(columns.size() - 1);
  while (std::popcount(members) > 2 && agreement_of(members, columns) < kLeastAgreement) {
    std::uint32_t best = members;
    for (std::uint32_t member = 1; member <= members; member <<= 1) {
      const std::uint32_t rest = members & ~member;
      if (agreement_of(rest, columns) > agreement_of(best, columns)) best = rest;
    }
    if (best == members) break;
    members = best;
  }
  Group kept;
  for (std::size_t i = 0; i < group.size(); ++i) {
    if ((members >> i & 1) != 0) kept.push_back(group[i]);
  }
  return kept;
}

}  // namespace sheaf
