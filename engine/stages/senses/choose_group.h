// Which words to merge next, from the MI between the largest rows:
//
// 1. The seed is the pair of highest ranked MI, among those whose MI is high.
// 2. At some tolerance, the others are tried in their order. One is admitted if it is somewhat like
//    every member, and nearly as like a quorum of them as the seed's words are like each other.
// 3. The tolerance rises until the group would get too large, or grow too fast.
// 4. Members are dropped while too few of the group's columns would win a vote.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace sheaf {

// Rows by their place among those that are compared. The seed comes first.
using Group = std::vector<std::uint32_t>;

inline constexpr std::size_t kLargestGroup = 11;

// Of rows by falling sum.
struct RowMi {
  std::vector<double> mi{};      // Square. Minus infinity where two rows share no column.
  std::vector<double> shares{};  // p(a), which ranks MI.

  std::size_t size() const { return shares.size(); }
  double operator()(std::size_t a, std::size_t b) const { return mi[a * size() + b]; }
};

// Steps 1 to 3. Empty if there is no seed.
Group choose_group(const RowMi& mi);

// Step 4. For each set of members, as bits, `columns` has the number of columns in which just those
// exceed the noise.
Group prune_group(const Group& group, std::span<const std::uint32_t> columns);

}  // namespace sheaf
