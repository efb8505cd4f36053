// Sections and substitution as one would write them for one core: the peer, and the answer to check
// against.
#pragma once

#include <algorithm>
#include <string_view>

#include "base/packed_disjuncts.h"
#include "bench/plain_count.h"

namespace sheaf::bench {

// Counts by key, in an open-addressing table that is at most half full with `most` keys.
class PlainSums {
 public:
  explicit PlainSums(std::size_t most) : slots_(std::bit_ceil(2 * most)) {}

  void add(Key key, double count) {
    std::size_t at = key * 0x9E3779B97F4A7C15 >> (64 - std::countr_zero(slots_.size()));
    while (slots_[at].second > 0 && slots_[at].first != key) at = (at + 1) & (slots_.size() - 1);
    slots_[at] = {key, slots_[at].second + count};
  }

  // In key order.
  std::vector<std::pair<Key, double>> rows() && {
    std::erase_if(slots_, [](const auto& slot) { return slot.second == 0; });
    std::ranges::sort(slots_);
    return std::move(slots_);
  }

 private:
  std::vector<std::pair<Key, double>> slots_;
};

// Numbers up to `most` disjuncts in order of first appearance.
class PlainDisjuncts {
 public:
  explicit PlainDisjuncts(std::size_t most) : slots_(std::bit_ceil(2 * most), kEmpty) {}

  std::uint32_t intern(std::span<const std::uint32_t> cells) {
    const std::string_view bytes(reinterpret_cast<const char*>(cells.data()), cells.size_bytes());
    for (std::size_t at = std::hash<std::string_view>()(bytes);; ++at) {
      std::uint32_t& id = slots_[at & (slots_.size() - 1)];
      if (id != kEmpty && !std::ranges::equal(packed[id], cells)) continue;
      if (id != kEmpty) return id;
      packed.cells.insert(packed.cells.end(), cells.begin(), cells.end());
      packed.starts.push_back(packed.cells.size());
      return id = packed.size() - 1;
    }
  }

  PackedDisjuncts packed;

 private:
  static constexpr std::uint32_t kEmpty = index_of(kNoDisjunct);
  std::vector<std::uint32_t> slots_;
};

struct PlainGrammar {
  PackedDisjuncts disjuncts;
  std::vector<std::pair<Key, double>> sections;
};

// The links are a parser's, and so in order.
inline PlainGrammar plain_sections(Sentences sentences, Links links) {
  PlainDisjuncts disjuncts(sentences.tokens.size());
  PlainSums sections(sentences.tokens.size());
  std::vector<std::vector<std::uint32_t>> cells(std::ranges::max(sentences.lengths));
  const WordId* words = sentences.tokens.data();
  const Link* link = links.links.data();
  for (std::size_t s = 0; s < sentences.lengths.size(); words += sentences.lengths[s++]) {
    for (const Link* end = link + links.counts[s]; link != end; ++link) {
      cells[link->left].push_back(index_of(words[link->right]) << 1 | 1);
      cells[link->right].push_back(index_of(words[link->left]) << 1);
    }
    for (std::uint32_t i = 0; i < sentences.lengths[s]; cells[i++].clear()) {
      if (!cells[i].empty())
        sections.add(make_key(index_of(words[i]), disjuncts.intern(cells[i])), 1);
    }
  }
  return {std::move(disjuncts.packed), std::move(sections).rows()};
}

inline PlainGrammar plain_substitute(const PlainGrammar& grammar, std::span<const WordId> map) {
  PlainDisjuncts disjuncts(grammar.disjuncts.size());
  std::vector<std::uint32_t> new_ids, cells;
  for (std::size_t id = 0; id < grammar.disjuncts.size(); ++id, cells.clear()) {
    for (const std::uint32_t cell : grammar.disjuncts[id]) {
      cells.push_back(index_of(map[cell >> 1]) << 1 | (cell & 1));
    }
    new_ids.push_back(disjuncts.intern(cells));
  }
  PlainSums sections(grammar.sections.size());
  for (const auto& [key, count] : grammar.sections) {
    sections.add(make_key(index_of(map[high_of(key)]), new_ids[low_of(key)]), count);
  }
  return {std::move(disjuncts.packed), std::move(sections).rows()};
}

inline std::vector<Pair> plain_substitute(const std::vector<Pair>& pairs,
                                          std::span<const WordId> map) {
  PlainSums sums(pairs.size());
  for (const Pair& pair : pairs) {
    sums.add(make_key(map[index_of(pair.left)], map[index_of(pair.right)]), pair.count);
  }
  std::vector<Pair> merged;
  for (const auto& [key, count] : std::move(sums).rows()) {
    merged.push_back({WordId{high_of(key)}, WordId{low_of(key)}, count});
  }
  plain_mi(merged, map.size());
  return merged;
}

}  // namespace sheaf::bench
