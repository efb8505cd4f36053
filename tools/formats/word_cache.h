#pragma once

#include <cstring>
#include <string>
#include <unordered_map>
#include <utility>
#include <vector>

#include "formats/numbers.h"
#include "sheaf/types.h"

namespace sheaf::formats {

// Remembers the ids of words. A short word lies in one slot with its id, so that a lookup touches
// one cache line.
class WordCache {
 public:
  // The word's id, from `find` the first time.
  template <class Find>
  WordId id_of(std::string_view text, const Find& find) {
    if (!is_short(text)) {
      WordId& id = long_words_.try_emplace(std::string(text), kNoWord).first->second;
      return id == kNoWord ? id = find() : id;
    }
    Slot word = pack(text);
    Slot& slot = slot_of(word);
    if (slot.is_used()) return slot.id;
    word.id = find();
    slot = word;
    if (2 * ++used_ > slots_.size()) grow();
    return word.id;
  }

  void fetch_ahead(std::string_view text) const {
    if (!is_short(text)) return;
    __builtin_prefetch(&slots_[home_of(pack(text))]);
    asm volatile("");  // Or GCC finds that this function has no effect, and drops its calls.
  }

 private:
  static constexpr std::size_t kMaxShortBytes = 11;

  // `low` and `high` hold the word's bytes and its size.
  struct Slot {
    std::uint64_t low = 0;
    std::uint32_t high = 0;
    WordId id{};

    bool is_used() const { return high != 0; }
  };

  static bool is_short(std::string_view text) {
    return !text.empty() && text.size() <= kMaxShortBytes;
  }

  // The pieces overlap, and between them cover each byte.
  static Slot pack(std::string_view text) {
    const std::size_t size = text.size();
    const auto byte = [&](std::size_t at) { return std::uint32_t{std::uint8_t(text[at])}; };
    const auto four = [&](std::size_t at) {
      std::uint32_t bytes = 0;
      std::memcpy(&bytes, &text[at], sizeof bytes);
      return std::uint64_t{bytes};
    };
    const std::size_t middle = (size - 1) / 2;
    return {.low = size < 4 ? 0 : four(0) << 32 | four(size - 4),
            .high = std::uint32_t(size) << 24 | byte(middle - (middle != 0)) << 16 |
                    byte(middle) << 8 | byte(std::min(middle + 1, size - 1))};
  }

  std::size_t home_of(const Slot& word) const {
    return spread(spread(word.low, 64) + word.high, slot_bits_);
  }

  // The slot that has this word, or else the free one that it would take.
  Slot& slot_of(const Slot& word) {
    std::size_t at = home_of(word);
    while (slots_[at].is_used() && (slots_[at].low != word.low || slots_[at].high != word.high)) {
      at = (at + 1) & (slots_.size() - 1);
    }
    return slots_[at];
  }

  void grow() {
    const auto old = std::exchange(slots_, std::vector<Slot>(std::size_t{1} << ++slot_bits_));
    for (const Slot& word : old) {
      if (word.is_used()) slot_of(word) = word;
    }
  }

  unsigned slot_bits_ = 4;
  std::size_t used_ = 0;
  std::vector<Slot> slots_{std::size_t{1} << slot_bits_};
  std::unordered_map<std::string, WordId> long_words_;
};

}  // namespace sheaf::formats
