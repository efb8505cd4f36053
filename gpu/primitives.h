// Scan, selection, gather and sort over device buffers.
//
// No work-item may wait for another, so each is made of passes: every group counts its rows, a scan
// turns the counts into places, and every group then writes its rows from its place on. The scan
// does that to itself, on ever fewer counts. The sort does it for each digit, from the lowest.
#pragma once

#include <bit>
#include <utility>

#include "base/keys.h"
#include "gpu/device.h"
#include "kernels/primitives.cl.h"

namespace sheaf::gpu {

// Replaces each value by the sum of those before it, modulo 2^32. For the total as well, scan one
// more element and read that.
void exclusive_scan(Device& device, const Buffer<std::uint32_t>& values);

// The indices, rising, of the flags that have all the bits of `mask`.
Buffer<std::uint32_t> select(Device& device, const Buffer<std::uint8_t>& flags,
                             std::uint8_t mask = 1);

// `from` at each of `indices`. Empty if `from` is.
template <class T>
Buffer<T> gather(Device& device, const Buffer<T>& from, const Buffer<std::uint32_t>& indices,
                 const char* purpose) {
  static_assert(sizeof(T) == 1 || sizeof(T) == 4 || sizeof(T) == 8);
  auto out = device.allocate<T>(from.empty() ? 0 : indices.size(), purpose);
  if constexpr (sizeof(T) == 1) {
    kernels::primitives::gather_1(device, out.size(), indices, from.template as<std::uint8_t>(),
                                  out.template as<std::uint8_t>());
  } else if constexpr (sizeof(T) == 4) {
    kernels::primitives::gather_4(device, out.size(), indices, from.template as<std::uint32_t>(),
                                  out.template as<std::uint32_t>());
  } else {
    kernels::primitives::gather_8(device, out.size(), indices, from.template as<std::uint64_t>(),
                                  out.template as<std::uint64_t>());
  }
  return out;
}

// For each of `wanted`, the number of sorted `keys` below it.
std::vector<std::uint32_t> lower_bounds(Device& device, const Buffer<Key>& keys,
                                        std::span<const Key> wanted);

// 0, 1, 2 and so on.
Buffer<std::uint64_t> iota(Device& device, std::size_t size);

// How many low bits of each half of a key can differ. Fewer make a sort quicker. The other bits of
// the low half are 0. With `high` 0, a sort is by the low half alone, whatever the high half holds.
struct KeyBits {
  std::uint32_t high = 32;
  std::uint32_t low = 32;

  static KeyBits below(std::size_t high_limit, std::size_t low_limit) {
    return {static_cast<std::uint32_t>(std::bit_width(high_limit)),
            static_cast<std::uint32_t>(std::bit_width(low_limit))};
  }
};

// Sorts by key, keeping equal keys in their order. Overwrites both buffers, and may exchange them
// for others. `values` may be empty.
void sort_by_key(Device& device, Buffer<Key>& keys, Buffer<std::uint64_t>& values, KeyBits bits);

inline void sort_by_key(Device& device, Buffer<Key>& keys, Buffer<double>& values, KeyBits bits) {
  auto raw = std::exchange(values, {}).as<std::uint64_t>();
  sort_by_key(device, keys, raw, bits);
  values = raw.as<double>();
}

}  // namespace sheaf::gpu
