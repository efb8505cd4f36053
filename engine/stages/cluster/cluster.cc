#include "engine/stages/cluster/cluster.h"

#include "base/fail.h"
#include "base/say.h"
#include "engine/stages/cluster/class_names.h"
#include "engine/stages/senses/senses.h"
#include "engine/state/checks.h"
#include "engine/state/rules.h"

namespace sheaf {
namespace {

Grouped group_by_exchange(const Workspace& space, const ClusterOptions& options) {
  Neighbours neighbours = list_neighbours(space);
  if (neighbours.size() == 0) {
    fail(ErrorCode::not_ready, "the store has no words to cluster; count some text first ({})",
         say::call("count_files"));
  }
  Clustering clustering =
      cluster_by_exchange(space.device, neighbours, options.classes, options.seed, space.observer);
  return {std::move(neighbours.words), std::move(neighbours.counts), std::move(clustering)};
}

Grouped group_by_vectors(const Workspace& space, const ClusterOptions& options) {
  const Observer& observer = space.observer;
  const WordVectors vectors = build_vectors(space, options.vectors);
  give_notices(space, vectors, options.vectors);

  gpu::Device& device = space.device;
  return {vectors.words, vectors.counts,
          options.threshold
              ? cluster_by_threshold(device, Comparison(device, vectors, Measure::cosine),
                                     *options.threshold, observer)
              : cluster_by_means(device, vectors, options.classes, options.seed, observer)};
}

}  // namespace

bool clusters_by_exchange(const ClusterOptions& options, const Rules& rules) {
  check_not_nan(options.threshold.value_or(0), "the threshold");
  if (!options.threshold && options.classes == 0) {
    fail(ErrorCode::invalid_argument, "words cannot go into 0 classes; ask for 1 or more");
  }
  if (options.method > ClusterMethod::senses) {
    fail(ErrorCode::invalid_argument,
         "a method of clustering is automatic, exchange, kmeans or senses");
  }
  const bool asks_for_vectors = options.threshold || options.vectors != VectorOptions{};
  const bool by_senses = options.method == ClusterMethod::senses;
  if (options.method != ClusterMethod::exchange && !(by_senses && asks_for_vectors)) {
    return options.method == ClusterMethod::automatic && keeps_adjacent_pairs(rules) &&
           !asks_for_vectors;
  }
  if (asks_for_vectors) {
    fail(ErrorCode::invalid_argument, "{}; leave out {}, {}, {} and {}",
         by_senses ? "senses always compares raw shapes"
                   : "exchange places every word and uses no vectors",
         say::option("over"), say::option("weighting"), say::option("min_count"),
         say::option("threshold"));
  }
  require_adjacent_pairs(rules, "clustering by exchange");
  return true;
}

ClusterReport cluster_words(const Workspace& space, const ClusterOptions& options) {
  const bool by_exchange = clusters_by_exchange(options, space.metadata.rules);
  if (options.method == ClusterMethod::senses) return cluster_by_senses(space, options.classes);
  return keep_classes(space, (by_exchange ? group_by_exchange : group_by_vectors)(space, options),
                      /*inherits_names=*/by_exchange);
}

}  // namespace sheaf
