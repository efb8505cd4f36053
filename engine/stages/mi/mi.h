#pragma once

#include "engine/pools/pool.h"

namespace sheaf {

// Both leave counts and sums as they are, and return how many pairs they computed.
std::size_t compute_all_mi(gpu::Device& device, Pool& pairs);
std::size_t compute_dirty_mi(gpu::Device& device, Pool& pairs);

}  // namespace sheaf
