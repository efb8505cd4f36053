#include "gpu/primitives.h"

#include <algorithm>
#include <numeric>
#include <random>

#include "tests/support/support.h"

namespace sheaf::gpu {
namespace {

// Runs in both shapes, so that any device tests the layout meant for the other kind too.
class Primitives : public ::testing::TestWithParam<bool> {
 protected:
  static std::vector<std::size_t> sizes() {
    if (test::simulated_device()) return {0, 1, 2, 17, 700};
    return {0, 1, 2, 16, 17, 255, 4097, 8193, 300001};
  }

  Device device{{.wide = GetParam()}};
  std::mt19937_64 random{7};
};

TEST_P(Primitives, ScanGivesTheSumBeforeEachValue) {
  for (const std::size_t size : sizes()) {
    std::vector<std::uint32_t> values(size);
    for (auto& value : values) value = random();
    const auto buffer = device.upload(values, "test");
    exclusive_scan(device, buffer);
    std::exclusive_scan(values.begin(), values.end(), values.begin(), 0U);
    EXPECT_EQ(device.download(buffer), values) << size;
  }
}

TEST_P(Primitives, SelectAndGatherKeepTheFlaggedRowsInOrder) {
  for (const std::size_t size : sizes()) {
    std::vector<std::uint8_t> flags(size);
    std::vector<double> values(size);
    std::vector<double> expected;
    for (std::size_t i = 0; i < size; ++i) {
      flags[i] = random() % 8;
      values[i] = static_cast<double>(random());
      if ((flags[i] & 5) == 5) expected.push_back(values[i]);
    }
    const auto indices = select(device, device.upload(flags, "test"), 5);
    EXPECT_EQ(device.download(gather(device, device.upload(values, "test"), indices, "test")),
              expected);
  }
}

TEST_P(Primitives, SortKeepsEqualKeysInOrder) {
  for (const KeyBits bits : {KeyBits{3, 2}, KeyBits{17, 17}, KeyBits{0, 9}, KeyBits{32, 32}}) {
    for (const std::size_t size : sizes()) {
      std::vector<Key> keys(size);
      for (auto& key : keys) {
        key = make_key(random() % (1ULL << bits.high), random() % (1ULL << bits.low));
      }
      std::vector<std::uint64_t> order(size);
      std::iota(order.begin(), order.end(), 0);
      std::stable_sort(order.begin(), order.end(),
                       [&](auto a, auto b) { return keys[a] < keys[b]; });

      auto device_keys = device.upload(keys, "test");
      auto device_order = iota(device, size);
      sort_by_key(device, device_keys, device_order, bits);
      std::sort(keys.begin(), keys.end());
      EXPECT_EQ(device.download(device_keys), keys);
      EXPECT_EQ(device.download(device_order), order);
    }
  }
}

TEST_P(Primitives, LowerBoundsCountTheKeysBelow) {
  const auto keys = device.upload(std::vector<Key>{2, 4, 4, 9}, "test");
  EXPECT_THAT(lower_bounds(device, keys, std::vector<Key>{0, 4, 5, 10}),
              ::testing::ElementsAre(0, 1, 3, 4));
}

INSTANTIATE_TEST_SUITE_P(Shapes, Primitives, ::testing::Bool());

}  // namespace
}  // namespace sheaf::gpu
