// What the tests of faults share.
#pragma once

#include <fmt/format.h>

#include <algorithm>
#include <numeric>
#include <optional>
#include <random>

#include "tests/durability/watched_file_system.h"
#include "tests/support/support.h"

namespace sheaf::test {

// Tries every point below `total` in long mode, and otherwise `few` of them, drawn by the test
// program's seed (--gtest_random_seed).
inline void at_points(std::size_t total, std::size_t few,
                      const std::function<void(std::size_t)>& trial) {
  ASSERT_GT(total, 0);
  std::vector<std::size_t> points(total);
  std::iota(points.begin(), points.end(), 0);
  std::ranges::shuffle(points, std::mt19937_64(GTEST_FLAG_GET(random_seed)));
  if (!long_mode()) points.resize(std::min(total, few));
  for (const std::size_t point : points) {
    SCOPED_TRACE(fmt::format("point {} of {}", point, total));
    EXPECT_NO_THROW(trial(point));
    if (testing::Test::HasFailure()) return;
  }
  if (long_mode()) fmt::print("{:>12} points\n", total);
}

inline auto each_file_fault() {
  return testing::Values(FileFault::once, FileFault::for_good, FileFault::disk_full,
                         FileFault::failed_sync);
}

inline std::string name_of_fault(const testing::TestParamInfo<FileFault::Kind>& fault) {
  return std::array{"Once", "ForGood", "DiskFull", "FailedSync"}.at(fault.param);
}

inline ErrorCode code_of(FileFault::Kind fault) {
  return fault == FileFault::disk_full ? ErrorCode::disk_full : ErrorCode::io;
}

// What the call throws, if it throws.
inline std::optional<Error> failure_of(const std::function<void()>& call) {
  try {
    call();
    return std::nullopt;
  } catch (const Error& error) {
    return error;
  }
}

// Nothing, or an error with one of these codes.
inline void expect_at_most(const std::optional<Error>& failure,
                           const std::vector<ErrorCode>& codes) {
  EXPECT_TRUE(!failure || std::ranges::count(codes, failure->code()) > 0) << failure->what();
}

// Lines of 12 words, of which a few are frequent and most are rare.
inline std::string random_text(std::size_t lines, std::uint64_t seed) {
  std::mt19937_64 random(seed);
  std::string text;
  for (std::size_t i = 1; i <= 12 * lines; ++i) {
    text += fmt::format("w{}{}", random() % (2 << random() % 13), i % 12 == 0 ? '\n' : ' ');
  }
  return text;
}

}  // namespace sheaf::test
