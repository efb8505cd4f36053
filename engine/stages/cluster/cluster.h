// The two ways of grouping words.
#pragma once

#include "engine/stages/similar/similar.h"

namespace sheaf {

inline constexpr std::uint32_t kNoClass = 0xFFFFFFFF;

// For each row of some word vectors, its class: a number below that of the rows, or kNoClass.
using Classes = std::vector<std::uint32_t>;

struct Clustering {
  Classes classes{};
  std::uint32_t iterations = 0;
};

// Exactly `count` classes, or one for each different vector if there are fewer.
Clustering cluster_by_means(gpu::Device& device, const WordVectors& vectors, std::size_t count,
                            std::uint64_t seed, const Observer& observer);

// Every two words of a class score above `threshold`. A word that stays alone has no class.
Clustering cluster_by_threshold(gpu::Device& device, const Comparison& comparison, double threshold,
                                const Observer& observer);

}  // namespace sheaf
