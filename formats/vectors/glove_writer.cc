// What GloVe's `vocab_count` and `cooccur` would have written, for its `shuffle` and `glove`.
//
// Its matrix is symmetric, so a pair's two orders are added up. That takes a sort, in memory, of 16
// bytes for each pair.

#include <algorithm>
#include <cmath>

#include "formats/vectors/vectors.h"

namespace sheaf::formats {
namespace {

// GloVe reads a longer word in pieces.
constexpr std::size_t kMostGloveWordBytes = 999;

// It refuses a vocabulary that has its own name for unknown words.
constexpr std::string_view kGloveUnknown = "<unk>";

// As in cooccurrence.bin, where a word is its line in vocab.txt, counted from 1.
struct Cooccurrence {
  std::uint32_t first, second;
  double count;
};
static_assert(sizeof(Cooccurrence) == 16);

// By the store's ids, the lower first. Each pair of words is there once.
std::vector<Cooccurrence> add_up_both_orders(Selection& selection,
                                             std::span<const std::string> labels) {
  std::vector<Cooccurrence> cells;
  std::uint64_t too_long = 0;
  selection.for_each_pair([&](const Pair& pair) {
    const std::uint32_t a = index_of(pair.left), b = index_of(pair.right);
    if (std::max(labels[a].size(), labels[b].size()) > kMostGloveWordBytes) {
      ++too_long;
    } else {
      cells.push_back({std::min(a, b), std::max(a, b), a == b ? 2 * pair.count : pair.count});
    }
  });
  selection.report().pairs -= too_long;
  selection.skip("pairs with a word too long for GloVe", too_long);

  const auto key = [](const Cooccurrence& cell) { return std::pair(cell.first, cell.second); };
  std::ranges::sort(cells, {}, key);
  std::size_t size = 0;
  for (const Cooccurrence& cell : cells) {
    if (size > 0 && key(cells[size - 1]) == key(cell)) {
      cells[size - 1].count += cell.count;
    } else {
      cells[size++] = cell;
    }
  }
  cells.resize(size);
  return cells;
}

// Writes the words that have a pair, the commonest first. Returns each id's line.
std::vector<std::uint32_t> write_glove_vocabulary(Selection& selection,
                                                  std::span<const std::string> labels,
                                                  std::span<const Cooccurrence> cells, Output out) {
  std::vector<double> counts(labels.size());
  for (const auto& [first, second, count] : cells) {
    counts[first] += count;
    if (second != first) counts[second] += count;
  }
  std::vector<std::uint32_t> ids;
  for (std::uint32_t id = 0; id < counts.size(); ++id) {
    if (counts[id] == 0) continue;
    ids.push_back(id);
    if (selection.words()[id].count > 0) counts[id] = selection.words()[id].count;
  }
  std::ranges::stable_sort(ids, std::greater{}, [&](std::uint32_t id) { return counts[id]; });

  std::vector<std::uint32_t> lines(labels.size());
  for (std::uint32_t line = 0; const std::uint32_t id : ids) {
    lines[id] = ++line;
    out << labels[id] << fmt::format(" {:.0f}\n", std::ceil(counts[id]));
  }
  out.finish();
  selection.report().words = ids.size();
  return lines;
}

}  // namespace

// A folder with vocab.txt and cooccurrence.bin.
void write_glove(Selection& selection, const std::filesystem::path& folder) {
  const auto labels = labels_without_spaces(selection.words(), selection.observer(), kGloveUnknown);
  const std::vector<Cooccurrence> cells = add_up_both_orders(selection, labels);
  std::filesystem::create_directory(folder);
  const auto lines = write_glove_vocabulary(selection, labels, cells, Output(folder / "vocab.txt"));

  Output out(folder / "cooccurrence.bin");
  const auto write = [&](const Cooccurrence& record) {
    out << std::string_view(reinterpret_cast<const char*>(&record), sizeof record);
  };
  for (const auto& [first, second, count] : cells) {
    write({lines[first], lines[second], count});
    if (second != first) write({lines[second], lines[first], count});
  }
  out.finish();
}

}  // namespace sheaf::formats
