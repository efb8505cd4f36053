// How records are packed, the same in pages and on the device.
#pragma once

#include <cstdint>

#include "sheaf/types.h"

namespace sheaf {

// Two ids, so that keys sort by the first and then the second.
using Key = std::uint64_t;

// Ids leave the top bit free, for a connector's side and the mark on a sentence's first token.
inline constexpr std::uint32_t kMaxVocabulary = 0x7FFFFFFF;

constexpr Key make_key(std::uint32_t high, std::uint32_t low) { return Key{high} << 32 | low; }
constexpr Key make_key(WordId left, WordId right) {
  return make_key(index_of(left), index_of(right));
}
constexpr Key make_key(WordId word, DisjunctId disjunct) {
  return make_key(index_of(word), index_of(disjunct));
}
constexpr std::uint32_t high_of(Key key) { return static_cast<std::uint32_t>(key >> 32); }
constexpr std::uint32_t low_of(Key key) { return static_cast<std::uint32_t>(key); }

// An unordered store keeps a pair under its lower id.
constexpr Key pair_key(WordId left, WordId right, bool unordered) {
  return unordered && right < left ? make_key(right, left) : make_key(left, right);
}

// Consecutive rows on the host. `mi` is as long as the rest, or empty if none has any.
struct HostRows {
  std::span<const Key> keys;
  std::span<const double> counts;
  std::span<const double> mi{};
};

// As Pairs or as Sections.
template <class Record>
std::vector<Record> records_of(const HostRows& rows) {
  std::vector<Record> records(rows.keys.size());
  for (std::size_t i = 0; i < records.size(); ++i) {
    const WordId word{high_of(rows.keys[i])};
    if constexpr (std::is_same_v<Record, Section>) {
      records[i] = {word, DisjunctId{low_of(rows.keys[i])}, rows.counts[i]};
    } else {
      records[i] = {word, WordId{low_of(rows.keys[i])}, rows.counts[i],
                    rows.mi.empty() ? kNoMi : rows.mi[i]};
    }
  }
  return records;
}

// The keys from `first` up to but excluding `last`.
struct KeyRange {
  Key first = 0;
  Key last = ~Key{0};

  static constexpr KeyRange of(WordRange words) {
    return {make_key(words.first, WordId{0}), make_key(words.last, WordId{0})};
  }
};

}  // namespace sheaf
