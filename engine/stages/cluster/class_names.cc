#include "engine/stages/cluster/class_names.h"

#include <algorithm>
#include <cassert>
#include <map>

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

// Each class takes the name of the old one with which it shares the most occurrences, the largest
// shares first. Marks those names as used.
void inherit_names(std::span<const Membership> old, const Grouped& grouped,
                   std::vector<WordId>& names, std::vector<bool>& used) {
  std::map<std::pair<std::uint32_t, WordId>, double> shared;
  for (std::size_t row = 0; row < grouped.words.size(); ++row) {
    auto was = std::ranges::lower_bound(old, grouped.words[row], {}, &Membership::word);
    for (; was != old.end() && was->word == grouped.words[row]; ++was) {
      shared[{grouped.clustering.classes[row], was->word_class}] += grouped.counts[row];
    }
  }
  std::vector<std::pair<std::pair<std::uint32_t, WordId>, double>> shares(shared.begin(),
                                                                          shared.end());
  std::ranges::stable_sort(shares, std::greater(), [](const auto& share) { return share.second; });
  for (const auto& [match, occurrences] : shares) {
    const auto [number, name] = match;
    if (names[number] != kNoWord || used[index_of(name)]) continue;
    names[number] = name;
    used[index_of(name)] = true;
  }
}

// Gives the classes in `order` that have no name yet the smallest numbers that are free.
void number_classes(Vocabulary& vocabulary, std::span<const std::uint32_t> order,
                    const std::vector<bool>& used, std::vector<WordId>& names) {
  std::size_t number = 0;
  for (const std::uint32_t of : order) {
    while (names[of] == kNoWord) {
      const WordId id = vocabulary.intern(std::to_string(++number), true);
      if (index_of(id) >= used.size() || !used[index_of(id)]) names[of] = id;
    }
  }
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

}  // namespace

ClusterReport keep_classes(const Workspace& space, const Grouped& grouped, bool inherits_names) {
  const Clustering& clustering = grouped.clustering;
  const Classes& classes = clustering.classes;
  const std::vector<std::uint32_t> order = by_frequency(classes, grouped.counts);
  std::vector<bool> used = ids_in_use(space);
  std::vector<WordId> names(classes.size(), kNoWord);
  if (inherits_names) inherit_names(*space.metadata.memberships, grouped, names, used);
  number_classes(space.vocabulary, order, used, names);

  std::vector<Membership> memberships;
  for (std::size_t row = 0; row < classes.size(); ++row) {
    if (classes[row] != kNoClass) memberships.push_back({grouped.words[row], names[classes[row]]});
  }
  std::ranges::sort(memberships, {}, &Membership::word);
  const ClusterReport report{memberships.size(), order.size(), clustering.iterations,
                             clustering.first_likelihood, clustering.likelihood};
  replace_classes(space.metadata, memberships);
  return report;
}

}  // namespace sheaf
