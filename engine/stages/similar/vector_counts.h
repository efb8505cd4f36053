#pragma once

#include "engine/state/workspace.h"
#include "sheaf/grammar.h"

namespace sheaf {

// How often each word has each feature.
struct FeatureCounts {
  Pool counts{};                      // A key is a word and a feature.
  std::size_t features = 0;           // One more than the highest there can be.
  std::uint64_t opaque_sections = 0;  // Those that were left out for having no connectors.
};

// Throws ErrorCode::not_ready if the store lacks the sections or the pairs.
void require_counts(const Workspace& space, Features over);

FeatureCounts count_features(const PoolContext& context, const Pools& pools, Features over);

// By id: each word's count or, for one that came with none, the sum of its pairs on both sides.
std::vector<double> times_seen(const Workspace& space);

}  // namespace sheaf
