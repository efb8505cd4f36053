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

// Works a segment at a time, so it needs no more device memory than counting does.
FeatureCounts count_features(const PoolContext& context, const Pools& pools, Features over);

}  // namespace sheaf
