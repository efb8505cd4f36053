#include "engine/stages/senses/senses.h"

#include <cmath>
#include <numeric>
#include <set>

#include "base/fail.h"
#include "engine/stages/cluster/cluster.h"
#include "engine/stages/senses/choose_group.h"
#include "engine/stages/senses/shapes.h"
#include "engine/stages/senses/vote.h"
#include "engine/stages/similar/vector_counts.h"
#include "gpu/primitives.h"
#include "kernels/senses.cl.h"

namespace sheaf {
namespace {

constexpr const char* kComparing = "comparing shapes";
constexpr std::size_t kFirstRows = 200;
constexpr std::size_t kMoreRowsEachRound = 2;

// The matrix as one round sees it.
class SenseRound {
 public:
  SenseRound(const Workspace& space, const ShapeMatrix& matrix)
      : space_(space),
        device_(space.device),
        columns_(matrix.columns()),
        entries_(end_to_end(device_, matrix.entries().segments(), kComparing)) {}

  // The words to merge, the seed first, and the seed alone. Both are empty if there is none.
  std::pair<std::vector<WordId>, std::vector<WordId>> choose(std::size_t most_rows) {
    find_largest_rows(most_rows);
    const Group group = choose_group(compare_rows());
    if (group.empty()) return {};
    return {words_of(prune_group(group, count_holder_sets(words_of(group)))),
            words_of({group[0], group[1]})};
  }

 private:
  void find_largest_rows(std::size_t most) {
    const auto exact = device_.zeros<kernels::Exact>(space_.vocabulary.size(), kComparing);
    kernels::senses::sum_rows(device_, entries_.size(), entries_.keys, entries_.amounts, exact);
    const std::vector<double> sums = download_rounded(device_, exact);
    total_ = std::accumulate(sums.begin(), sums.end(), 0.0);
    for (std::uint32_t id = 0; id < sums.size(); ++id) {
      if (sums[id] > 0) rows_.push_back(WordId{id});
    }
    const std::size_t kept = std::min(most, rows_.size());
    std::ranges::partial_sort(rows_, rows_.begin() + std::ptrdiff_t(kept), {},
                              [&](WordId id) { return std::pair(-sums[index_of(id)], id); });
    rows_.resize(kept);
  }

  // Drops the entries of all other words.
  void keep_rows(const gpu::Buffer<std::uint32_t>& places) {
    const auto flags = device_.allocate<std::uint8_t>(entries_.size(), kComparing);
    kernels::senses::flag_placed(device_, entries_.size(), entries_.keys, places, flags);
    const auto kept = gpu::select(device_, flags);
    entries_ = {gpu::gather(device_, entries_.keys, kept, kComparing),
                gpu::gather(device_, entries_.amounts, kept, kComparing)};
  }

  RowMi compare_rows() {
    // No sum of products passes the square of the total, which this brings under 2^122.
    const double scale = std::ldexp(1.0, 120 - 2 * std::ilogb(total_));
    const auto column_sums = device_.allocate<double>(columns_, kComparing);
    const auto exact_total = device_.zeros<kernels::Exact>(1, kComparing);
    kernels::senses::sum_columns(device_, {entries_.size(), device_.chunk()}, entries_.keys,
                                 entries_.amounts, scale, column_sums, exact_total);

    const std::size_t size = rows_.size();
    const auto places = upload_places(space_, rows_);
    keep_rows(places);
    const auto exact_dots = device_.zeros<kernels::Exact>(size * size, kComparing);
    kernels::senses::multiply(device_, entries_.size(), entries_.keys, entries_.amounts,
                              column_sums, places, size, scale, exact_dots);

    const double dot_total = download_rounded(device_, exact_total).front();
    const std::vector<double> dots = download_rounded(device_, exact_dots);
    RowMi mi{std::vector(size * size, -HUGE_VAL)};
    for (std::size_t a = 0; a < size; ++a) mi.shares.push_back(dots[a * size + a] / dot_total);
    for (std::size_t a = 0; a < size; ++a) {
      for (std::size_t b = a + 1; b < size; ++b) {
        if (dots[a * size + b] == 0) continue;
        mi.mi[a * size + b] = mi.mi[b * size + a] =
            std::log2(dots[a * size + b] / dot_total / (mi.shares[a] * mi.shares[b]));
      }
    }
    return mi;
  }

  std::vector<std::uint32_t> count_holder_sets(const std::vector<WordId>& members) {
    assert(members.size() <= kLargestGroup);
    const auto places = upload_places(space_, members);
    keep_rows(places);
    const auto columns = device_.zeros<std::uint32_t>(std::size_t{1} << members.size(), kComparing);
    kernels::senses::count_holder_sets(device_, entries_.size(), entries_.keys, entries_.amounts,
                                       places, columns);
    return device_.download(columns);
  }

  std::vector<WordId> words_of(const Group& group) const {
    std::vector<WordId> words;
    for (const std::uint32_t row : group) words.push_back(rows_[row]);
    return words;
  }

  const Workspace& space_;
  gpu::Device& device_;
  std::size_t columns_;
  Changes entries_;           // Fewer with each step.
  std::vector<WordId> rows_;  // By falling sum.
  double total_ = 0;
};

}  // namespace

ClusterReport cluster_by_senses(const Workspace& space, std::size_t merges) {
  require_counts(space, Features::shapes);
  const DisjunctPool& disjuncts = space.pools.disjuncts;
  ShapeMatrix matrix(ShapeMatrix::Order::by_column);
  matrix.add(space.context(), space.pools.sections.map(), disjuncts);

  std::size_t round = 0;
  for (; round < merges; ++round) {
    report_progress(space.observer, {"senses", "merges", round, merges});
    const auto [group, seed] =
        SenseRound(space, matrix).choose(kFirstRows + kMoreRowsEachRound * round);
    if (group.empty()) {
      space.notice(fmt::format("stopped after {} merges: no two words are alike enough", round));
      break;
    }
    VoteOutcome outcome = merge_by_vote(space, group);
    // The same group would come again. The seed's words share a column, so they do merge.
    if (outcome.removed.empty()) outcome = merge_by_vote(space, seed);
    matrix.add(space.context(), outcome.added, disjuncts);
    matrix.remove(space.context(), outcome.removed, disjuncts);
  }

  replace_classes(space.metadata, {});
  std::set<WordId> words, classes;
  for (const Membership& sense : *space.metadata.memberships) {
    words.insert(sense.word);
    classes.insert(sense.word_class);
  }
  return {words.size(), classes.size(), round};
}

}  // namespace sheaf
