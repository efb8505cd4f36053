// Buffers past 2 and 4 GiB, where a byte's offset no longer fits a signed or an unsigned 32-bit
// integer, in our code or in a driver's. Data is made on the device and checked around those edges.

#include "gpu/primitives.h"
#include "tests/support/support.h"

namespace sheaf::gpu {
namespace {

constexpr std::size_t kGiB = std::size_t{1} << 30;
constexpr std::size_t kWindow = 40;

class LargeBuffers : public ::testing::TestWithParam<std::size_t> {
 protected:
  void SetUp() override {
    if (!test::long_mode()) GTEST_SKIP() << "large buffers need SHEAF_LONG_TESTS=1";
    if (device.largest_buffer() < bytes) GTEST_SKIP() << "the device allows no buffer this large";
  }

  // Whether this many buffers of the test's size fit at once, with the allocator's rounding.
  bool fits(double buffers) const {
    return 1.13 * buffers * static_cast<double>(bytes) <= static_cast<double>(device.budget());
  }

  // Compares the elements around each GiB of the buffer, and those at its end.
  template <class T, class Expected>
  void expect_edges(const Buffer<T>& buffer, const Expected& expected) {
    std::vector<std::size_t> firsts{0, buffer.size() - kWindow};
    for (std::size_t at = kGiB / sizeof(T); at + kWindow < buffer.size(); at += kGiB / sizeof(T)) {
      firsts.push_back(at - kWindow / 2);
    }
    for (const std::size_t first : firsts) {
      std::vector<T> found(kWindow);
      device.read(buffer, first, std::span(found));
      for (std::size_t i = 0; i < kWindow; ++i) {
        ASSERT_EQ(found[i], static_cast<T>(expected(first + i))) << "at " << first + i;
      }
    }
  }

  // The end is aligned to no pattern of a fill, and leaves room for a transfer through pinned
  // lanes.
  const std::size_t bytes = GetParam() * kGiB + (24 << 20) + 13;
  Device device;
};

#define NEEDS_ROOM_FOR(buffers) \
  if (!fits(buffers)) GTEST_SKIP() << "the device has too little memory"

TEST_P(LargeBuffers, Fill) {
  NEEDS_ROOM_FOR(1);
  const auto buffer = device.allocate<std::uint8_t>(bytes, "test");
  for (const std::uint8_t byte : {0xFF, 0, 7}) {
    device.fill_bytes(buffer, byte);
    expect_edges(buffer, [&](std::size_t) { return byte; });
  }
}

TEST_P(LargeBuffers, WriteAndRead) {
  NEEDS_ROOM_FOR(1);
  const auto buffer = device.zeros<std::uint8_t>(bytes, "test");
  for (const std::size_t size : {std::size_t{5}, std::size_t{9} << 20}) {
    std::vector<std::uint8_t> written(size);
    for (std::size_t i = 0; i < size; ++i) written[i] = i % 251 + 1;
    for (const std::size_t at : {GetParam() * kGiB - size / 2, bytes - size}) {
      device.write(buffer, at, std::span<const std::uint8_t>(written));
      std::vector<std::uint8_t> found(size);
      device.read(buffer, at, std::span(found));
      EXPECT_TRUE(found == written) << size << " bytes at " << at;
      EXPECT_EQ(device.read(buffer, at - 1), 0);
      EXPECT_EQ(device.read(buffer, (at + size - 1) % (2 * kGiB)), 0) << "an offset wrapped";
    }
  }
}

TEST_P(LargeBuffers, Copy) {
  NEEDS_ROOM_FOR(2);
  const auto from = iota(device, bytes / 8);
  const auto to = device.slice(from, 3, from.size() - 3, "test");
  expect_edges(to, [](std::size_t i) { return i + 3; });

  // Odd bytes, from and to the far end.
  const std::size_t last = from.size() - 1;
  device.copy(from.as<std::uint8_t>(), 8 * last + 1, to.as<std::uint8_t>(), 8 * (last - 9), 7);
  EXPECT_EQ(device.read(to, last - 9), last >> 8);
}

TEST_P(LargeBuffers, Scan) {
  NEEDS_ROOM_FOR(1.1);
  const auto values = device.allocate<std::uint32_t>(bytes / 4, "test");
  device.fill_bytes(values, 1);
  exclusive_scan(device, values);
  expect_edges(values, [](std::size_t i) { return i * 0x01010101; });
}

TEST_P(LargeBuffers, SelectWritesThatMany) {
  NEEDS_ROOM_FOR(1.3);
  const auto flags = device.allocate<std::uint8_t>(bytes / 4 + 1, "test");
  device.fill_bytes(flags, 1);
  device.write(flags, 0, std::span<const std::uint8_t>(std::vector<std::uint8_t>{0}));
  const auto indices = select(device, flags);
  ASSERT_EQ(indices.size(), bytes / 4);
  expect_edges(indices, [](std::size_t i) { return i + 1; });
}

TEST_P(LargeBuffers, SelectReadsUpToTheLimitAndRefusesMore) {
  NEEDS_ROOM_FOR(2.1);
  if (bytes > kMostRows) {
    const auto flags = device.allocate<std::uint8_t>(kMostRows + 1, "test");
    EXPECT_TRUE(test::throws(ErrorCode::out_of_memory, "address", [&] { select(device, flags); }));
  }
  const auto flags = device.zeros<std::uint8_t>(std::min(bytes, kMostRows), "test");
  const std::vector<std::uint32_t> flagged{5, 0x7FFFFFFF, 0x80000000, u32(flags.size() - 1)};
  for (const std::uint32_t at : flagged) {
    device.write(flags, at, std::span<const std::uint8_t>(std::vector<std::uint8_t>{1}));
  }
  EXPECT_EQ(device.download(select(device, flags)), flagged);
}

TEST_P(LargeBuffers, Gather) {
  NEEDS_ROOM_FOR(2.6);
  const auto from = iota(device, bytes / 8);
  const auto indices = device.allocate<std::uint32_t>(from.size(), "test");
  device.fill_bytes(indices, 0xFF);  // Each is -1, so the scan counts down from its first value.
  const std::vector<std::uint32_t> top{u32(from.size() - 1)};
  device.write(indices, 0, std::span(top));
  exclusive_scan(device, indices);
  expect_edges(gather(device, from, indices, "test"),
               [&](std::size_t i) { return i == 0 ? 0 : from.size() - i; });
}

TEST_P(LargeBuffers, GatherOfMoreRowsThanASignedIntegerCounts) {
  NEEDS_ROOM_FOR(5.1);
  const std::size_t rows = std::min(bytes, kMostRows);
  if (device.largest_buffer() < 4 * rows) GTEST_SKIP() << "the device allows no buffer this large";
  const auto indices = device.zeros<std::uint32_t>(rows, "test");
  const std::vector<std::uint32_t> ones(9, 1);
  device.write(indices, rows - ones.size(), std::span(ones));
  const auto from = device.upload(std::vector<std::uint8_t>{3, 4}, "test");
  expect_edges(gather(device, from, indices, "test"),
               [&](std::size_t i) { return i < rows - ones.size() ? 3 : 4; });
}

// Sorting 0, 1, 2... by their lowest bits alone deals them into runs, in which they keep their
// order.
TEST_P(LargeBuffers, Sort) {
  NEEDS_ROOM_FOR(4.1);
  constexpr std::size_t kRuns = 1 << 12;
  const std::size_t run = bytes / 8 / kRuns;
  auto keys = iota(device, run * kRuns);
  auto values = iota(device, run * kRuns);
  sort_by_key(device, keys, values, {0, 12});
  for (const auto& sorted : {keys, values}) {
    expect_edges(sorted, [&](std::size_t i) { return i % run * kRuns + i / run; });
  }
}

INSTANTIATE_TEST_SUITE_P(PastGiB, LargeBuffers, ::testing::Values(2, 4),
                         ::testing::PrintToStringParamName());

}  // namespace
}  // namespace sheaf::gpu
