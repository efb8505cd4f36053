// Classes that leave each word its other senses, made one at a time as OpenCog's learner does. The
// matrix of shapes is built once (shapes.h), and then each round
//
// 1. finds the largest rows, and the MI between them (kernels/senses.cl);
// 2. chooses a group of them (choose_group.h);
// 3. merges that into a class (vote.h);
// 4. takes the sections that moved out of the matrix, and puts in what became of them.
#pragma once

#include "engine/state/workspace.h"
#include "sheaf/grammar.h"

namespace sheaf {

// Stops sooner if no two rows are alike enough. Of the earlier memberships, the senses stay.
ClusterReport cluster_by_senses(const Workspace& space, std::size_t merges);

}  // namespace sheaf
