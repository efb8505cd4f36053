#include <algorithm>
#include <string_view>

#include "bench/peers/plain.h"

namespace sheaf::bench {
namespace {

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

}  // namespace

PlainGrammar plain_sections(Sentences sentences, Links links) {
  PlainDisjuncts disjuncts(sentences.tokens.size());
  PlainTable sections(sentences.tokens.size());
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
  return {std::move(disjuncts.packed), std::move(sections).entries()};
}

PlainGrammar plain_substitute(const PlainGrammar& grammar, std::span<const WordId> map) {
  PlainDisjuncts disjuncts(grammar.disjuncts.size());
  std::vector<std::uint32_t> new_ids, cells;
  for (std::size_t id = 0; id < grammar.disjuncts.size(); ++id, cells.clear()) {
    for (const std::uint32_t cell : grammar.disjuncts[id]) {
      cells.push_back(index_of(map[cell >> 1]) << 1 | (cell & 1));
    }
    new_ids.push_back(disjuncts.intern(cells));
  }
  PlainTable sections(grammar.sections.size());
  for (const auto& [key, count] : grammar.sections) {
    sections.add(make_key(index_of(map[high_of(key)]), new_ids[low_of(key)]), count);
  }
  return {std::move(disjuncts.packed), std::move(sections).entries()};
}

}  // namespace sheaf::bench
