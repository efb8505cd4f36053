// The stages as one would write them for a CPU alone, with tables that are sized beforehand. Work
// that is independent runs on all cores, and work that shares one table on one.
#pragma once

#include <bit>

#include "base/keys.h"
#include "base/packed_disjuncts.h"
#include "sheaf/grammar.h"

namespace sheaf::bench {

inline constexpr std::uint32_t kWindow = 6;

// Numbers by key, in an open-addressing table that is at most half full with `most` keys.
class PlainTable {
 public:
  using Entry = std::pair<Key, double>;

  explicit PlainTable(std::size_t most) : slots_(std::bit_ceil(2 * most + 2), {kFree, 0}) {}

  void add(Key key, double value) {
    Entry& entry = slots_[slot_of(key)];
    entry = {key, entry.second + value};
  }

  // 0 if there is none.
  double operator[](Key key) const { return slots_[slot_of(key)].second; }

  // In key order.
  std::vector<Entry> entries() &&;
  std::vector<Pair> pairs() &&;

 private:
  static constexpr Key kFree = ~Key{0};

  std::size_t slot_of(Key key) const {
    std::size_t at = key * 0x9E3779B97F4A7C15 >> (64 - std::countr_zero(slots_.size()));
    while (slots_[at].first != key && slots_[at].first != kFree)
      at = (at + 1) & (slots_.size() - 1);
    return at;
  }

  std::vector<Entry> slots_;
};

template <class Visit>
void for_each_observation(std::span<const WordId> sentence, const Visit& visit) {
  for (std::size_t i = 0; i < sentence.size(); ++i) {
    for (std::size_t j = i + 1; j < sentence.size() && j <= i + kWindow; ++j) {
      visit(sentence[i], sentence[j]);
    }
  }
}

std::vector<Pair> plain_count(Sentences sentences, std::size_t most_pairs);

struct PlainSums {
  PlainSums(std::span<const Pair> pairs, std::size_t words);

  void add(const Pair& pair);
  double mi(const Pair& pair) const;

  std::vector<double> left, right;
  double total = 0;
};

void plain_mi(std::span<Pair> pairs, const PlainSums& sums);

// For `mst` and `planar`, with the default options.
Parses plain_parse(Sentences sentences, const PlainTable& mi, ParseMethod method);

struct PlainGrammar {
  PackedDisjuncts disjuncts;
  std::vector<PlainTable::Entry> sections;
};

// The links are a parser's, and so in order.
PlainGrammar plain_sections(Sentences sentences, Links links);

PlainGrammar plain_substitute(const PlainGrammar& grammar, std::span<const WordId> map);
std::vector<Pair> plain_substitute(std::span<const Pair> pairs, std::span<const WordId> map);

}  // namespace sheaf::bench
