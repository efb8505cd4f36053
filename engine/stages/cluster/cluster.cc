#include "engine/stages/cluster/cluster.h"

#include <algorithm>
#include <cassert>

#include "base/fail.h"
#include "engine/state/checks.h"

namespace sheaf {
namespace {

// For each id, whether a substitution involves it or the pools count it. Such a class means what
// it meant then, so its name cannot go to a new one.
std::vector<bool> ids_in_use(const Workspace& space) {
  std::vector<bool> used(space.vocabulary.size());
  const std::vector<WordId>& map = *space.metadata.substitution_map;
  for (std::uint32_t id = 0; id < map.size(); ++id) {
    if (index_of(map[id]) != id) used[id] = used[index_of(map[id])] = true;
  }
  const Pools& pools = space.pools;
  for (const auto& column :
       {pools.pairs.sums().left(), pools.pairs.sums().right(), pools.sections.sums().left()}) {
    const std::vector<double> sums = column.read();
    assert(sums.size() <= used.size());
    for (std::size_t id = 0; id < sums.size(); ++id) used[id] = used[id] || sums[id] > 0;
  }
  return used;
}

// Classes named by the smallest numbers that are free.
std::vector<WordId> name_classes(const Workspace& space, std::size_t count) {
  const std::vector<bool> used = ids_in_use(space);
  std::vector<WordId> ids;
  for (std::size_t number = 1; ids.size() < count; ++number) {
    const WordId id = space.vocabulary.intern(std::to_string(number), true);
    if (index_of(id) >= used.size() || !used[index_of(id)]) ids.push_back(id);
  }
  return ids;
}

// The classes that have a member, by the falling count of their words.
std::vector<std::uint32_t> by_frequency(const Classes& classes, std::span<const double> counts) {
  std::vector<double> totals(classes.size());
  std::vector<std::uint32_t> order;
  for (std::size_t row = 0; row < classes.size(); ++row) {
    if (classes[row] == kNoClass) continue;
    if (totals[classes[row]] == 0) order.push_back(classes[row]);
    totals[classes[row]] += counts[row];
  }
  std::ranges::stable_sort(order, std::greater(), [&](std::uint32_t of) { return totals[of]; });
  return order;
}

ClusterReport keep(const Workspace& space, const WordVectors& vectors,
                   const Clustering& clustering) {
  const Classes& classes = clustering.classes;
  const std::vector<std::uint32_t> order = by_frequency(classes, vectors.counts);
  const std::vector<WordId> names = name_classes(space, order.size());
  std::vector<WordId> ids(classes.size());
  for (std::size_t i = 0; i < order.size(); ++i) ids[order[i]] = names[i];

  std::vector<Membership> memberships;
  for (std::size_t row = 0; row < classes.size(); ++row) {
    if (classes[row] != kNoClass) memberships.push_back({vectors.words[row], ids[classes[row]]});
  }
  const ClusterReport report{memberships.size(), order.size(), clustering.iterations};
  space.metadata.memberships = std::move(memberships);
  space.metadata.stale.classes = false;
  return report;
}

}  // namespace

ClusterReport cluster_words(const Workspace& space, const ClusterOptions& options) {
  check_not_nan(options.threshold.value_or(0), "the threshold");
  if (!options.threshold && options.classes == 0) {
    fail(ErrorCode::invalid_argument, "words cannot go into 0 classes; ask for 1 or more");
  }
  const Observer& observer = space.observer;
  const WordVectors vectors = build_vectors(space, options.vectors);
  give_notices(space, vectors, options.vectors);

  gpu::Device& device = space.device;
  return keep(space, vectors,
              options.threshold
                  ? cluster_by_threshold(device, Comparison(device, vectors, Measure::cosine),
                                         *options.threshold, observer)
                  : cluster_by_means(device, vectors, options.classes, options.seed, observer));
}

}  // namespace sheaf
