// From the groups that clustering has found to named classes.
#pragma once

#include "engine/stages/cluster/cluster.h"

namespace sheaf {

// Some words, with their counts and their classes.
struct Grouped {
  std::vector<WordId> words;
  std::vector<double> counts;
  Clustering clustering;
};

// Names the groups by numbers, the most frequent first, and makes them the store's memberships.
// With `inherits_names`, they first take the names of the old classes that they resemble.
ClusterReport keep_classes(const Workspace& space, const Grouped& grouped, bool inherits_names);

}  // namespace sheaf
