// Mutual information: log2(count · N / (L · R)), where L and R are the sums of a pair's two words.
//
// A full pass writes a new MI column for each segment. A dirty pass computes only the pairs whose
// own count has changed, and leaves the others stale, since the sums have changed under them.
#pragma once

#include "engine/state/workspace.h"
#include "sheaf/counting.h"

namespace sheaf {

// Both leave counts and sums as they are, and return how many pairs they computed. A dirty pass
// needs only Needs::pairs, and changes nothing if it throws.
std::size_t compute_all_mi(const Workspace& space);
std::size_t compute_dirty_mi(const Workspace& space);

std::vector<double> mi_of_arrays(gpu::Device& device, std::span<const double> counts,
                                 std::span<const double> left_sums,
                                 std::span<const double> right_sums, double total);

Histogram histogram_of_mi(const Workspace& space, const HistogramOptions& options);
std::uint64_t count_matching_pairs(const Workspace& space, const PairFilter& filter);
std::vector<Pair> list_matching_pairs(const Workspace& space, const PairFilter& filter);

}  // namespace sheaf
