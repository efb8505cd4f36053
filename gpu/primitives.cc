#include "gpu/primitives.h"

#include <cassert>

#include "base/pieces.h"
#include "kernels/sort.cl.h"

namespace sheaf::gpu {
namespace {

// Comparing so few keys, each with each, takes less than the launches of a radix sort.
constexpr std::size_t kMostKeysToRank = 512;

}  // namespace

void exclusive_scan(Device& device, const Buffer<std::uint32_t>& values) {
  const std::size_t chunk = device.wide() ? 8 : device.chunk();
  const std::size_t groups = divide_up(values.size(), chunk * device.group_size());
  Buffer<std::uint32_t> bases;
  if (groups > 1) {
    bases = device.allocate<std::uint32_t>(groups, "scanning");
    kernels::primitives::sum_groups(device, {values.size(), chunk}, values, bases);
    exclusive_scan(device, bases);
  }
  kernels::primitives::scan_groups(device, {values.size(), chunk}, values, bases);
}

Buffer<std::uint32_t> select(Device& device, const Buffer<std::uint8_t>& flags, std::uint8_t mask) {
  if (flags.empty()) return {};
  const std::size_t chunk = device.chunk();
  const std::size_t groups = divide_up(flags.size(), chunk * device.group_size());
  const auto bases = device.zeros<std::uint32_t>(groups + 1, "selecting");
  kernels::primitives::count_flagged(device, {flags.size(), chunk}, flags, mask, bases);
  exclusive_scan(device, bases);
  auto indices = device.allocate<std::uint32_t>(device.read(bases, groups), "selecting");
  if (indices.empty()) return indices;
  kernels::primitives::list_flagged(device, {flags.size(), chunk}, flags, mask, bases, indices);
  return indices;
}

std::vector<std::uint32_t> lower_bounds(Device& device, const Buffer<Key>& keys,
                                        std::span<const Key> wanted) {
  const auto bounds = device.allocate<std::uint32_t>(wanted.size(), "searching");
  kernels::primitives::lower_bounds(device, wanted.size(), device.upload(wanted, "searching"), keys,
                                    keys.size(), bounds);
  return device.download(bounds);
}

Buffer<std::uint64_t> iota(Device& device, std::size_t size) {
  auto values = device.allocate<std::uint64_t>(size, "sorting");
  kernels::primitives::iota(device, size, values);
  return values;
}

void sort_by_key(Device& device, Buffer<Key>& keys, Buffer<std::uint64_t>& values, KeyBits bits) {
  const std::size_t size = keys.size();
  const std::uint32_t width = bits.high + bits.low;
  assert(bits.high <= 32 && bits.low <= 32 && (values.empty() || values.size() == size));
  if (size < 2 || width == 0) return;

  auto other_keys = device.allocate<Key>(size, "sorting");
  auto other_values = device.allocate<std::uint64_t>(values.size(), "sorting");
  if (size <= kMostKeysToRank) {
    const auto ones = [](std::uint32_t count) { return std::uint32_t((Key{1} << count) - 1); };
    kernels::sort::place_by_rank(device, size, keys, values,
                                 make_key(ones(bits.high), ones(bits.low)), other_keys,
                                 other_values);
    keys = other_keys;
    values = other_values;
    return;
  }

  const std::size_t passes =
      divide_up(width, device.wide() ? kernels::kWideDigitBits : kernels::kNarrowDigitBits);
  const std::uint32_t digit_bits = u32(divide_up(width, passes));
  const std::size_t chunk = device.wide() ? kernels::kSortedKeysPerItem : 1U << 17;
  const std::size_t tiles = divide_up(size, chunk * device.group_size());

  const auto places = device.allocate<std::uint32_t>(tiles << digit_bits, "sorting");
  for (std::uint32_t shift = 0; shift < width; shift += digit_bits) {
    const std::uint32_t digits = 1U << std::min(digit_bits, width - shift);
    kernels::sort::count_digits(device, {size, chunk}, keys, bits.low, shift, digits, places);
    exclusive_scan(device, places);
    kernels::sort::place_by_digit(device, {size, chunk}, keys, values, bits.low, shift, digits,
                                  places, other_keys, other_values);
    std::swap(keys, other_keys);
    std::swap(values, other_values);
  }
}

}  // namespace sheaf::gpu
