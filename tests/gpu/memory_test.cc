#include <numeric>
#include <random>

#include "base/environment.h"
#include "base/say.h"
#include "gpu/device_parts.h"
#include "tests/support/spill.h"
#include "tests/support/support.h"

namespace sheaf::gpu {
namespace {

using test::throws;

TEST(DeviceMemory, ColumnsLeaveForTheHostThenForDiskAndComeBackWithinTheBudget) {
  for (const std::size_t host_budget : {0, 100 << 10, 1 << 20}) {
    const test::TempDir folder;
    Device device({.budget = 64 << 10, .spill_folder = folder.path(), .host_budget = host_budget});
    for (int round = 0; round < 5; ++round) {  // Each has the room of the one before.
      std::vector<Column<std::uint64_t>> columns;
      for (std::uint64_t i = 0; i < 20; ++i) {
        columns.emplace_back(device.upload(std::vector<std::uint64_t>(2000, i), "test"));
      }
      for (std::uint64_t i = 0; i < 20; ++i) {
        EXPECT_THAT(columns[i].read(1990, 10), ::testing::Each(i));
        EXPECT_EQ(device.download(columns[i].load()), std::vector<std::uint64_t>(2000, i));
      }
    }
    EXPECT_LE(device.peak_memory(), 64 << 10);
    EXPECT_EQ(test::spill_file_in(folder.path()).empty(), host_budget == 1 << 20);
  }
}

TEST(PinnedRing, MovesAnyRangeBothWaysAndBackToBack) {
  if (test::simulated_device()) GTEST_SKIP() << "it runs no kernel";
  Device device;
  const Queue& queue = *device.parts().queue;
  PinnedRing ring(queue.context(), queue.commands());
  std::vector<std::uint32_t> expected(12 << 20);
  const auto buffer = device.zeros<std::uint32_t>(expected.size(), "test");
  std::mt19937 random(1);
  for (int round = 0; round < 12; ++round) {
    const std::size_t first = random() % (1 << 20);
    const auto range = std::span(expected).subspan(first, 1 + random() % (11 << 20));
    if (round % 3 == 2) {
      std::vector<std::uint32_t> found(range.size());
      ring.read(buffer.block()->buffer, 4 * first, std::as_writable_bytes(std::span(found)));
      ASSERT_TRUE(std::ranges::equal(found, range));
      continue;
    }
    std::iota(range.begin(), range.end(), static_cast<std::uint32_t>(random()));
    ring.write(buffer.block()->buffer, 4 * first, range.size_bytes(),
               [&](std::size_t at, auto out) {
                 std::ranges::copy(std::as_bytes(range).subspan(at, out.size()), out.begin());
               });
  }
  EXPECT_TRUE(device.download(buffer) == expected);
}

TEST(DeviceMemory, FillsEveryByteOfAnySize) {
  Device device;
  for (std::size_t size = 1; size < 600; size += 17) {
    const auto bytes = device.upload(std::vector<std::uint8_t>(size, 1), "test");
    device.fill_bytes(bytes, 7);
    EXPECT_EQ(device.download(bytes), std::vector<std::uint8_t>(size, 7));
  }
}

// A column of several pieces and a last short page, which has left the device.
class SpilledColumn : public ::testing::Test {
 protected:
  SpilledColumn() {
    std::iota(values.begin(), values.end(), 0);
    column = Column(device.upload(values, "test"));
    device.allocate<char>(3 << 20, "pushing it out");
  }

  test::TempDir folder;
  Device device{{.budget = 4 << 20, .spill_folder = folder.path(), .host_budget = 0}};
  std::vector<std::uint32_t> values = std::vector<std::uint32_t>(600001);
  Column<std::uint32_t> column;
};

TEST_F(SpilledColumn, GivesAnyRange) {
  ASSERT_NE(test::spill_file_in(folder.path()), "");
  for (const std::size_t first : {0, 1, 4095, 4096, 262143, 300000}) {
    for (const std::size_t count : {1, 2, 4096, 300001}) {
      EXPECT_EQ(column.read(first, count), std::vector(&values[first], &values[first] + count));
    }
  }
}

TEST_F(SpilledColumn, WithAFlippedBitIsAnError) {
  const auto file = test::spill_file_in(folder.path());
  for (const std::size_t row : {0, 4095, 4096, 262144, 600000}) {
    test::flip_bit_in_place(file, 4 * row + 3);
    EXPECT_TRUE(throws(ErrorCode::io, "come back changed", [&] { column.read(row, 1); }));
    EXPECT_TRUE(throws(ErrorCode::io, "come back changed", [&] { column.load(); }));
    test::flip_bit_in_place(file, 4 * row + 3);
  }
  EXPECT_EQ(device.download(column.load()), values);
}

TEST_F(SpilledColumn, CutShortIsAnError) {
  std::filesystem::resize_file(test::spill_file_in(folder.path()), 4 * values.size() - 1);
  EXPECT_TRUE(throws(ErrorCode::io, "come back changed", [&] { column.load(); }));
}

TEST(OutOfMemory, SaysWhereTheMemoryWent) {
  Device device({.budget = 64 << 10});
  const auto held = device.allocate<char>(48 << 10, "the table");
  const Column can_leave(device.zeros<char>(8 << 10, "the pools"));
  EXPECT_TRUE(throws(ErrorCode::out_of_memory,
                     "176.0 KiB (128.0 KiB for sorting, 48.0 KiB for the table)",
                     [&] { device.allocate<char>(128 << 10, "sorting"); }));
  EXPECT_TRUE(throws(ErrorCode::out_of_memory,
                     "80.0 KiB (32.0 KiB for sorting, 48.0 KiB for the table), but the budget is "
                     "64.0 KiB; raise " +
                         say::option("device_memory") + ", which can be up to",
                     [&] { device.allocate<char>(32 << 10, "sorting"); }));
}

TEST(OutOfMemory, NamesABudgetThatIsEnough) {
  const auto allocate_in = [](std::size_t budget) {
    Device({.budget = budget}).allocate<char>(8400 << 10, "sums");
  };
  EXPECT_TRUE(throws(ErrorCode::out_of_memory,
                     "at least 9.0 MiB (9.0 MiB for sums), but the budget is 8.5 MiB",
                     [&] { allocate_in(8704 << 10); }));
  EXPECT_TRUE(throws(ErrorCode::out_of_memory, "the budget is 8.9 MiB",
                     [&] { allocate_in((9 << 20) - 1); }));
  EXPECT_NO_THROW(allocate_in(9 << 20));
}

TEST(OutOfMemory, DoesNotAdviseABudgetThatCannotHelp) {
  Device device;
  for (const std::size_t size : {device.largest_buffer() / 8 + 1, (std::size_t{1} << 61) + 1}) {
    EXPECT_TRUE(throws(ErrorCode::out_of_memory, "whatever the budget; use a device with more",
                       [&] { device.allocate<double>(size, "sums"); }));
  }
  EXPECT_TRUE(throws(ErrorCode::out_of_memory, "on any device", [] { u32(kMostRows + 1); }));
}

std::optional<std::uint64_t> limit_with(
    const std::string& groups, const std::vector<std::pair<std::string, std::string>>& files) {
  const test::TempDir root;
  const auto write = [&](const std::string& name, const std::string& text) {
    std::filesystem::create_directories((root / name).parent_path());
    root.write(name, text + '\n');
  };
  write("proc/self/cgroup", groups);
  for (const auto& [name, text] : files) write("sys/fs/cgroup/" + name, text);
  return container_memory_limit(root.path());
}

TEST(DefaultBudget, FindsTheLowestLimitOfAContainer) {
  EXPECT_EQ(limit_with("0::/", {{"memory.max", "600"}}), 600);
  EXPECT_EQ(limit_with("0::/a/b", {{"a/b/memory.max", "max"}}), std::nullopt);
  EXPECT_EQ(limit_with("0::/a/b/c", {{"a/b/c/memory.max", "900"},
                                     {"a/b/memory.max", "max"},
                                     {"a/memory.max", "700"},
                                     {"other/memory.max", "1"}}),
            700);
  EXPECT_EQ(limit_with("5:cpu,cpuacct:/x\n4:memory:/docker/1f\n0::/",
                       {{"memory/memory.limit_in_bytes", "500"}}),
            500);
  EXPECT_EQ(limit_with("", {}), std::nullopt);
}

TEST(DefaultBudget, FollowsTheContainerOnACpuAlone) {
  EXPECT_EQ(default_budget({.memory = 8000}, std::nullopt), 4000);
  EXPECT_EQ(default_budget({.memory = 8000}, 600), 300);
  EXPECT_EQ(default_budget({.memory = 8000}, 9000), 4000);
  EXPECT_EQ(default_budget({.is_gpu = true, .memory = 8000}, 600), 7200);
  const Device device;
  EXPECT_EQ(device.budget(), default_budget(device.info(), container_memory_limit()));
}

}  // namespace
}  // namespace sheaf::gpu
