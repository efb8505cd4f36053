// Counting and MI as one would write them for one core: the peer, and the answer to check against.
#pragma once

#include <algorithm>
#include <cmath>

#include "base/keys.h"
#include "bench/harness.h"

namespace sheaf::bench {

// Ordered pairs at window 6, in an open-addressing table that is large enough from the start.
class PlainCount {
 public:
  void add(Sentences sentences) {
    const WordId* words = sentences.tokens.data();
    for (const std::uint32_t length : sentences.lengths) {
      for (std::uint32_t i = 0; i < length; ++i) {
        for (std::uint32_t j = i + 1; j < length && j <= i + 6; ++j) {
          increment(make_key(words[i], words[j]));
        }
      }
      words += length;
    }
  }

  // In key order.
  std::vector<Pair> pairs() const {
    std::vector<Slot> held;
    std::ranges::copy_if(slots_, std::back_inserter(held), [](Slot s) { return s.count > 0; });
    std::ranges::sort(held, {}, &Slot::key);
    std::vector<Pair> pairs;
    pairs.reserve(held.size());
    for (const Slot slot : held) {
      pairs.push_back({WordId{high_of(slot.key)}, WordId{low_of(slot.key)}, double(slot.count)});
    }
    return pairs;
  }

 private:
  struct Slot {
    Key key;
    std::uint64_t count;
  };
  static constexpr int kSlotBits = 25;

  void increment(Key key) {
    std::size_t at = key * 0x9E3779B97F4A7C15 >> (64 - kSlotBits);
    while (slots_[at].count > 0 && slots_[at].key != key) at = (at + 1) % (1 << kSlotBits);
    if (slots_[at].count++ == 0 && ++size_ == slots_.size()) require(false, "the table has room");
    slots_[at].key = key;
  }

  std::vector<Slot> slots_ = std::vector<Slot>(1 << kSlotBits);
  std::size_t size_ = 0;
};

inline void plain_mi(std::vector<Pair>& pairs, std::size_t words) {
  std::vector<double> left(words), right(words);
  double total = 0;
  for (const Pair& pair : pairs) {
    left[index_of(pair.left)] += pair.count;
    right[index_of(pair.right)] += pair.count;
    total += pair.count;
  }
  for (Pair& pair : pairs) {
    pair.mi =
        std::log2(pair.count * total / (left[index_of(pair.left)] * right[index_of(pair.right)]));
  }
}

inline std::vector<Pair> all_pairs(const View& store) {
  std::vector<Pair> pairs;
  store.scan_pairs([&](auto batch) { pairs.insert(pairs.end(), batch.begin(), batch.end()); });
  return pairs;
}

inline bool same_pairs(const std::vector<Pair>& ours, const std::vector<Pair>& theirs) {
  return std::ranges::equal(ours, theirs, [](const Pair& a, const Pair& b) {
    return a.left == b.left && a.right == b.right && a.count == b.count &&
           std::isnan(a.mi) == std::isnan(b.mi) && !(std::abs(a.mi - b.mi) > 1e-12);
  });
}

}  // namespace sheaf::bench
