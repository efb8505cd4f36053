#include "storage/runs/fold_policy.h"

#include <algorithm>

namespace sheaf::storage {
namespace {

constexpr std::size_t kTierRuns = 8;
constexpr std::uint64_t kTierGrowth = 4;

std::uint64_t records_in(std::span<const Run> runs) {
  std::uint64_t records = 0;
  for (const Run& run : runs) records += run.records();
  return records;
}

// Whether half of a table may be dead. A tombstone wastes its own space and the record's under it.
bool outweighs_base(std::span<const Run> runs) {
  std::uint64_t changes = records_in(runs.subspan(1));
  for (const Run& run : runs.subspan(1)) changes += run.erased;
  return changes > runs.front().records();
}

// The most of the newest runs that together are several times the largest of them.
std::optional<Fold> full_tier(std::span<const Run> runs) {
  std::optional<Fold> tier;
  std::uint64_t total = 0;
  std::uint64_t largest = 0;
  for (std::size_t count = 1; count <= runs.size(); ++count) {
    const std::size_t first = runs.size() - count;
    total += runs[first].records();
    largest = std::max(largest, runs[first].records());
    if (count >= kTierRuns && total >= kTierGrowth * largest) tier = {first, count};
  }
  return tier;
}

// For small runs that are stranded between large ones.
Fold cheapest(std::span<const Run> runs) {
  const auto cost = [&](std::size_t first) { return records_in(runs.subspan(first, kTierGrowth)); };
  std::size_t best = 0;
  for (std::size_t first = 1; first + kTierGrowth <= runs.size(); ++first) {
    if (cost(first) < cost(best)) best = first;
  }
  return {best, kTierGrowth};
}

}  // namespace

std::optional<Fold> next_fold(std::span<const Run> runs) {
  if (runs.size() < 2) return std::nullopt;
  if (!is_list(runs.front().collection) && outweighs_base(runs)) return Fold{0, runs.size()};
  if (const auto tier = full_tier(runs)) return tier;
  if (runs.size() > kMostRuns) return cheapest(runs);
  return std::nullopt;
}

}  // namespace sheaf::storage
