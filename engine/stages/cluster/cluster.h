// Clustering groups words in one of three ways: by exchange, from their adjacent pairs, or from
// their vectors, by k-means or by a threshold. class_names.h then makes classes of the groups.
#pragma once

#include "engine/stages/cluster/neighbours.h"
#include "engine/stages/similar/similar.h"
#include "kernels/shared.h"

namespace sheaf {

// Whether these options mean exchange in a store with these rules. Throws what clustering would
// throw for them.
bool clusters_by_exchange(const ClusterOptions& options, const Rules& rules);

// Both replace all earlier memberships. The second checks a caller's.
ClusterReport cluster_words(const Workspace& space, const ClusterOptions& options);
void assign_classes(const Vocabulary& vocabulary, std::span<const Membership> memberships,
                    Metadata& metadata);

// Makes these the memberships, beside the senses, which say where sections have gone.
void replace_classes(Metadata& metadata, const std::vector<Membership>& memberships);

// Adds the senses among `senses`, in order. One adds its weight to one that is there, and replaces
// any other membership.
std::vector<Membership> with_senses(const std::vector<Membership>& memberships,
                                    std::span<const Membership> senses);

inline constexpr std::uint32_t kNoClass = SHEAF_NONE;

// For each of some words, its class: a number below that of the words, or kNoClass.
using Classes = std::vector<std::uint32_t>;

struct Clustering {
  Classes classes{};
  std::uint32_t iterations = 0;
  std::optional<double> first_likelihood{};
  std::optional<double> likelihood{};
};

// Exactly `count` classes, or one for each word if there are fewer.
Clustering cluster_by_exchange(gpu::Device& device, const Neighbours& neighbours, std::size_t count,
                               std::uint64_t seed, const Observer& observer);

// Exactly `count` classes, or one for each different vector if there are fewer.
Clustering cluster_by_means(gpu::Device& device, const WordVectors& vectors, std::size_t count,
                            std::uint64_t seed, const Observer& observer);

// Every two words of a class score above `threshold`. A word that stays alone has no class.
Clustering cluster_by_threshold(gpu::Device& device, const Comparison& comparison, double threshold,
                                const Observer& observer);

}  // namespace sheaf
