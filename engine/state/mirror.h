// From a store's pages to an engine's state.
#pragma once

#include "engine/state/workspace.h"
#include "storage/generation.h"

namespace sheaf {

Metadata load_metadata(const storage::Generation& generation);

// The pools come back unsaved, as a copy for another store needs them.
Pools mirror_pools(gpu::Device& device, const storage::Generation& generation);

}  // namespace sheaf
