// Words take turns, the most frequent first. Each joins a class only if it scores above the
// threshold with every member, so no chain of neighbours can bring unlike words together.

#include <algorithm>
#include <numeric>
#include <unordered_map>

#include "base/fail.h"
#include "engine/stages/cluster/cluster.h"

namespace sheaf {
namespace {

// A class is numbered by the row that founded it.
class Cliques {
 public:
  explicit Cliques(std::size_t rows) : classes_(rows, kNoClass), sizes_(rows), met_(rows) {}

  // `partners` are those above the threshold, best first. So the first class whose members have
  // all been met is the one whose furthest member is nearest.
  void place(std::uint32_t row, std::span<const std::uint32_t> partners) {
    std::uint32_t chosen = row;
    for (const std::uint32_t partner : partners) {
      const std::uint32_t theirs = classes_[partner];
      if (theirs == kNoClass || ++met_[theirs] < sizes_[theirs]) continue;
      chosen = theirs;
      break;
    }
    for (const std::uint32_t partner : partners) {
      if (classes_[partner] != kNoClass) met_[classes_[partner]] = 0;
    }
    classes_[row] = chosen;
    ++sizes_[chosen];
  }

  Classes without_lone_words() && {
    std::ranges::replace_if(
        classes_, [&](std::uint32_t of) { return sizes_[of] == 1; }, kNoClass);
    return std::move(classes_);
  }

 private:
  Classes classes_;
  std::vector<std::uint32_t> sizes_;
  std::vector<std::uint32_t> met_;
};

}  // namespace

Clustering cluster_by_threshold(gpu::Device& device, const Comparison& comparison, double threshold,
                                const Observer& observer) {
  const std::vector<double>& counts = comparison.vectors().counts;
  std::vector<std::uint32_t> order(counts.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, std::greater(), [&](std::uint32_t row) { return counts[row]; });

  // A strip at a time, since a low threshold passes most of all pairs.
  Cliques cliques(order.size());
  Ranking ranking(device, comparison.scoring(), {.threshold = threshold});
  for (std::size_t first = 0, size = 0; first < order.size(); first += size) {
    report_progress(observer, {"clustering", "words", first, order.size()});
    size = std::min(comparison.strip_rows(device), order.size() - first);
    const auto turns = std::span(order).subspan(first, size);
    std::vector<std::uint32_t> rows(turns.begin(), turns.end());
    std::ranges::sort(rows);
    comparison.rank(device, rows, ranking);

    std::unordered_map<std::uint32_t, std::vector<std::uint32_t>> partners;
    for (const Scored& result : ranking.take()) partners[result.a].push_back(result.b);
    for (const std::uint32_t row : turns) cliques.place(row, partners[row]);
  }
  return {std::move(cliques).without_lone_words(), 1};
}

}  // namespace sheaf
