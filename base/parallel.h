#pragma once

#include <cstddef>
#include <functional>

namespace sheaf {

// The cores that this process may run on.
unsigned core_count();

// Calls `task` with each index below `count`, on all cores, and rethrows the first failure.
void parallel_for(std::size_t count, const std::function<void(std::size_t)>& task);

}  // namespace sheaf
