#include <algorithm>
#include <cmath>

#include "base/parallel.h"
#include "bench/peers/plain.h"

namespace sheaf::bench {

std::vector<PlainTable::Entry> PlainTable::entries() && {
  std::erase_if(slots_, [](const Entry& entry) { return entry.first == kFree; });
  std::ranges::sort(slots_, {}, &Entry::first);
  return std::move(slots_);
}

std::vector<Pair> PlainTable::pairs() && {
  const std::vector<Entry> sorted = std::move(*this).entries();
  std::vector<Pair> pairs;
  pairs.reserve(sorted.size());
  for (const auto& [key, count] : sorted) {
    pairs.push_back({WordId{high_of(key)}, WordId{low_of(key)}, count});
  }
  return pairs;
}

std::vector<Pair> plain_count(Sentences sentences, std::size_t most_pairs) {
  PlainTable table(most_pairs);
  const WordId* words = sentences.tokens.data();
  for (const std::uint32_t length : sentences.lengths) {
    for_each_observation({words, length},
                         [&](WordId a, WordId b) { table.add(make_key(a, b), 1); });
    words += length;
  }
  return std::move(table).pairs();
}

PlainSums::PlainSums(std::span<const Pair> pairs, std::size_t words) : left(words), right(words) {
  for (const Pair& pair : pairs) add(pair);
}

void PlainSums::add(const Pair& pair) {
  left[index_of(pair.left)] += pair.count;
  right[index_of(pair.right)] += pair.count;
  total += pair.count;
}

double PlainSums::mi(const Pair& pair) const {
  return std::log2(pair.count * total / (left[index_of(pair.left)] * right[index_of(pair.right)]));
}

void plain_mi(std::span<Pair> pairs, const PlainSums& sums) {
  const std::size_t parts = core_count();
  parallel_for(parts, [&](std::size_t part) {
    const std::size_t end = pairs.size() * (part + 1) / parts;
    for (std::size_t i = pairs.size() * part / parts; i < end; ++i) pairs[i].mi = sums.mi(pairs[i]);
  });
}

std::vector<Pair> plain_substitute(std::span<const Pair> pairs, std::span<const WordId> map) {
  PlainTable table(pairs.size());
  for (const Pair& pair : pairs) {
    table.add(make_key(map[index_of(pair.left)], map[index_of(pair.right)]), pair.count);
  }
  std::vector<Pair> merged = std::move(table).pairs();
  plain_mi(merged, PlainSums(merged, map.size()));
  return merged;
}

}  // namespace sheaf::bench
