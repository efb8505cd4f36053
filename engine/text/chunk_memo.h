#pragma once

#include <bit>
#include <cstdint>
#include <cstring>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace sheaf::text {

static_assert(std::endian::native == std::endian::little);

inline std::uint64_t load_eight_bytes(const char* bytes) {
  std::uint64_t word = 0;
  std::memcpy(&word, bytes, sizeof word);
  return word;
}

// Remembers some numbers for each chunk of text, in bounded memory: when full, it forgets all.
// A hash finds a chunk; its full text identifies it.
class ChunkMemo {
 public:
  static constexpr std::size_t kLongestChunk = 64;
  static constexpr std::size_t kReadableValues = 4;

  // 16 bytes must be readable after the chunk, which has no NUL.
  struct Key {
    explicit Key(std::string_view text)
        : chunk(text), low(masked(text, 0)), high(masked(text, 8)), hash(mix(mix(low) ^ high)) {
      for (std::size_t at = 16; at < text.size(); at += 8) hash = mix(hash ^ masked(text, at));
    }

    std::string_view chunk;
    std::uint64_t low;
    std::uint64_t high;
    std::uint64_t hash;
  };

  ChunkMemo() { clear(kFewestSlots); }

  // Has no data if the chunk is not known. Otherwise at least kReadableValues can be read there.
  std::span<const std::uint32_t> find(const Key& key) const {
    for (std::size_t i = first_slot(key);; i = (i + 1) & mask_) {
      const Slot& slot = slots_[i];
      if (slot.low == key.low && slot.high == key.high && slot.size == key.chunk.size() &&
          (slot.size <= 16 || text_of(slot) == key.chunk)) {
        return {&values_[slot.values_at], slot.count};
      }
      if (slot.size == 0) return {};
    }
  }

  // For a chunk that is not known, and not too long.
  void add(const Key& key, std::span<const std::uint32_t> values);

 private:
  static constexpr std::size_t kFewestSlots = 256;

  struct alignas(32) Slot {
    std::uint64_t low = 0;
    std::uint64_t high = 0;
    std::uint32_t size = 0;  // 0: free.
    std::uint32_t text_at = 0;
    std::uint32_t values_at = 0;
    std::uint32_t count = 0;
  };

  // Up to eight bytes from `at`, without a branch.
  static std::uint64_t masked(std::string_view text, std::size_t at) {
    const std::size_t half_bits = 4 * (std::min(text.size(), at + 8) - std::min(text.size(), at));
    return load_eight_bytes(text.data() + at) & ~(~0ULL << half_bits << half_bits);
  }
  static std::uint64_t mix(std::uint64_t x) { return (x ^ x >> 29) * 0x9E3779B97F4A7C15; }

  std::size_t first_slot(const Key& key) const { return key.hash >> shift_; }
  std::string_view text_of(const Slot& slot) const { return {&texts_[slot.text_at], slot.size}; }
  void place(const Key& key, const Slot& slot);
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
