#include "base/parallel.h"

#include <sys/wait.h>
#include <unistd.h>

#include <atomic>
#include <future>

#include "tests/support/support.h"

namespace sheaf::test {
namespace {

std::size_t sum_below(std::size_t count) {
  std::atomic<std::size_t> sum = 0;
  parallel_for(count, [&](std::size_t i) { sum += i; });
  return sum;
}

TEST(ParallelFor, RunsEachTaskOnceForCallersSideBySideAndWithinEachOther) {
  const auto nested = [] {
    std::atomic<std::size_t> sum = 0;
    for (int round = 0; round < 200; ++round) {
      parallel_for(10, [&](std::size_t i) { sum += sum_below(i); });
    }
    return sum.load();
  };
  auto other = std::async(std::launch::async, nested);
  EXPECT_EQ(nested(), 200 * 120);
  EXPECT_EQ(other.get(), 200 * 120);
}

TEST(ParallelFor, RethrowsAFailureOnceAllTasksHaveEnded) {
  std::atomic<int> running = 0;
  const auto task = [&](std::size_t i) {
    if (i == 7) throw Error(ErrorCode::io, "the seventh");
    ++running;
    usleep(1000);
    --running;
  };
  EXPECT_TRUE(throws(ErrorCode::io, "the seventh", [&] { parallel_for(100, task); }));
  EXPECT_EQ(running, 0);
  EXPECT_EQ(sum_below(100), 4950);
}

TEST(ParallelFor, WorksInAForkedChild) {
  EXPECT_EQ(sum_below(100), 4950);
  const pid_t child = fork();
  if (child == 0) _exit(sum_below(100) == 4950 ? 0 : 1);
  int status = -1;
  waitpid(child, &status, 0);
  EXPECT_EQ(status, 0);
}

}  // namespace
}  // namespace sheaf::test
