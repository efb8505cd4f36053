#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <cstring>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "engine/text/syntax.h"

namespace sheaf::text {

static_assert(std::endian::native == std::endian::little);

inline std::uint64_t load_eight_bytes(const char* bytes) {
  std::uint64_t word = 0;
  std::memcpy(&word, bytes, sizeof word);
  return word;
}

// Remembers some numbers for each short chunk of text, in bounded memory: when full, it forgets
// all. A hash finds a chunk; its full text identifies it.
class ChunkMemo {
 public:
  // Of a padded text that has no NUL.
  struct Key {
    Key() = default;
    explicit Key(std::string_view text)
        : chunk(text), low(masked(text, 0)), high(masked(text, 8)), hash(mix(mix(low) ^ high)) {
      for (std::size_t at = 16; at < text.size(); at += 8) hash = mix(hash ^ masked(text, at));
    }

    std::string_view chunk;
    std::uint64_t low = 0;
    std::uint64_t high = 0;
    std::uint64_t hash = 0;
  };

  // `recall` may overwrite this many numbers beyond those that it gives.
  static constexpr std::size_t kSlack = 3;

  ChunkMemo() { clear(kFewestSlots); }

  void prefetch(const Key& key) const { __builtin_prefetch(&slots_[key.hash >> shift_]); }

  // Copies the chunk's numbers to `out` and returns their end, or null if it is not known.
  std::uint32_t* recall(const Key& key, std::uint32_t* out) const {
    for (std::size_t i = key.hash >> shift_;; i = (i + 1) & mask_) {
      const Slot& slot = slots_[i];
      if (slot.low == key.low && slot.high == key.high && slot.size == key.chunk.size()) {
        if (slot.holds_all()) [[likely]] {
          std::memcpy(out, slot.values.data(), sizeof slot.values);
          return out + slot.count;
        }
        if (text_of(slot) == key.chunk) return std::copy_n(values_of(slot), slot.count, out);
      }
      if (slot.size == 0) return nullptr;
    }
  }

  // For a chunk that is not known. One that is too long to come again is ignored.
  void remember(const Key& key, std::span<const std::uint32_t> values);

 private:
  static constexpr std::size_t kFewestSlots = 256;

  // Most chunks fit, and so cost one cache miss. For the others, `values` point into the arenas.
  struct alignas(32) Slot {
    bool holds_all() const { return size <= 16 && count <= values.size(); }

    std::uint64_t low = 0;
    std::uint64_t high = 0;
    std::uint16_t size = 0;  // 0: free.
    std::uint16_t count = 0;
    std::array<std::uint32_t, kSlack> values{};
  };

  // Up to eight bytes from `at`, without a branch.
  static std::uint64_t masked(std::string_view text, std::size_t at) {
    const std::size_t half_bits = 4 * (std::min(text.size(), at + 8) - std::min(text.size(), at));
    return load_eight_bytes(text.data() + at) & ~(~0ULL << half_bits << half_bits);
  }
  static std::uint64_t mix(std::uint64_t x) { return (x ^ x >> 29) * 0x9E3779B97F4A7C15; }

  std::string_view text_of(const Slot& slot) const {
    return {texts_.data() + slot.values[0], slot.size};
  }
  const std::uint32_t* values_of(const Slot& slot) const { return values_.data() + slot.values[1]; }
  void place(std::uint64_t hash, const Slot& slot);
  std::vector<Slot> replace_slots(std::size_t count);
  void clear(std::size_t slots);
  void grow();

  std::vector<Slot> slots_;  // Open addressing, at most half full.
  std::size_t mask_ = 0;
  unsigned shift_ = 0;
  std::size_t used_ = 0;
  std::string texts_;
  std::vector<std::uint32_t> values_;
};

}  // namespace sheaf::text
