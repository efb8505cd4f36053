#pragma once

#include "engine/state/workspace.h"
#include "storage/generation.h"

namespace sheaf {

// Adds another store, as Engine::merge says. `identity` is that of our own store, if there is one.
void merge_store(const Workspace& space, std::string_view identity,
                 const storage::Generation& other, bool again);

}  // namespace sheaf
