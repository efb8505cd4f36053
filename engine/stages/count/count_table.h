#pragma once

#include "engine/pools/segment_merge.h"

namespace sheaf {

// How tokens become pairs.
struct Pairing {
  std::uint32_t window = 6;
  Weight weight = Weight::flat;
  bool map_words = true;
  bool adjacent = false;  // Whether the adjacent pairs are counted too.

  bool operator==(const Pairing&) const = default;
};

// A hash table of pair counts on the device, with the occurrences of each word.
class CountTable {
 public:
  // The largest table worth having on this device, as a power of two.
  static std::uint32_t most_slot_bits(const gpu::Device& device);

  CountTable(gpu::Device& device, std::uint32_t slot_bits);

  std::uint32_t slot_bits() const { return slot_bits_; }

  // How many observations it can surely take. 0 once it is full enough to be slow.
  std::size_t room(gpu::Device& device, std::size_t wanted);

  // Counts `size` tokens from `first` on, for which there is room. The first token of a sentence
  // has its top bit set, and `tokens` reaches back to one or by a whole window.
  void count(const PoolContext& context, const gpu::Buffer<std::uint32_t>& tokens,
             std::size_t first, std::size_t size, const Pairing& pairing,
             const gpu::Column<std::uint32_t>& word_map);

  // What it holds, in key order.
  Changes pairs(const PoolContext& context) const;
  Changes occurrences(gpu::Device& device) const;

  // Whether it may hold any. Clearing them leaves the occurrences, and is all or nothing.
  bool has_pairs() const { return most_claimed_ > 0; }
  void clear_pairs(gpu::Device& device);

 private:
  std::size_t claimed(gpu::Device& device) const;

  std::uint32_t slot_bits_;
  std::uint32_t stripes_;
  std::size_t words_ = 0;
  gpu::Buffer<kernels::CountSlot> slots_;
  gpu::Buffer<std::uint32_t> claims_;
  gpu::Buffer<std::uint64_t> occurrences_;
  std::size_t most_claimed_ = 0;  // As if every observation since the last look had been new.
};

}  // namespace sheaf
