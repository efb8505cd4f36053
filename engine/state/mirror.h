// From a store's pages to an engine's state.
#pragma once

#include "engine/state/workspace.h"
#include "storage/generation.h"

namespace sheaf {

Metadata load_metadata(const storage::Generation& generation);

// The pools come back unsaved, as a copy for another store needs them.
Pools mirror_pools(gpu::Device& device, const storage::Generation& generation);

// The parts of those two.
std::vector<Membership> load_memberships(const storage::Generation& generation);
std::vector<WordId> load_substitution_map(const storage::Generation& generation);
MiStatus mirror_mi_status(gpu::Device& device, const storage::Generation& generation);
StoredPool mirror_pairs(const PoolContext& context, const storage::Generation& generation);
StoredPool mirror_table(const PoolContext& context, const storage::Generation& generation,
                        storage::Table table, PoolKind kind);
// Goes on from `disjuncts`, which are the generation's first.
DisjunctPool mirror_disjuncts(gpu::Device& device, const storage::Generation& generation,
                              DisjunctPool disjuncts = {});

// The segment's MI, with what the basis implies for each row that has none and is not dirty.
gpu::Column<double> implied_mi(gpu::Device& device, const Segment& segment, const MiBasis& basis);

// Makes a workspace that mirrors `before` mirror `after`. Of each table it reads the keys that may
// have changed, or the whole if those are many. If it throws, nothing has changed.
void move_on(const Workspace& space, const storage::Generation& before,
             const storage::Generation& after);

}  // namespace sheaf
