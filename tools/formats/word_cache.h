#pragma once

#include "sheaf/types.h"

namespace sheaf::formats {

// Remembers the ids of short words, each in one slot with its text, so that a lookup touches one
// cache line. A word takes its slot from whichever had it before.
class WordCache {
 public:
  // The word's id, from `find` unless it is remembered.
  template <class Find>
  WordId id_of(std::string_view text, const Find& find) {
    if (text.empty() || text.size() > kMaxBytes) return find();
    std::uint64_t low = text.size();
    std::uint32_t high = 0;
    for (const unsigned char c : text) {
      high = high << 8 | low >> 56;
      low = low << 8 | c;
    }
    Slot& slot = slots_[(low * kGoldenRatio + high) * kGoldenRatio >> (64 - kSlotBits)];
    if (slot.low != low || slot.high != high) slot = {low, high, find()};
    return slot.id;
  }

 private:
  static constexpr std::size_t kMaxBytes = 11;
  static constexpr unsigned kSlotBits = 18;
  static constexpr std::uint64_t kGoldenRatio = 0x9E3779B97F4A7C15;

  // The word's size and then its bytes are one number of 96 bits.
  struct Slot {
    std::uint64_t low = 0;
    std::uint32_t high = 0;
    WordId id{};
  };

  std::vector<Slot> slots_{std::size_t{1} << kSlotBits};
};

}  // namespace sheaf::formats
