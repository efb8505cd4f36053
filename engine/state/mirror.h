// From a store's pages to an engine's state.
#pragma once

#include "engine/state/state.h"
#include "storage/generation.h"

namespace sheaf {

Facts load_facts(const storage::Generation& generation);

// The pools come back unsaved, as a copy for another store needs them.
Pools mirror_pools(gpu::Device& device, const storage::Generation& generation);

}  // namespace sheaf
