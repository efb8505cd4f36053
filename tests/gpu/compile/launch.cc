// Compiled once for each list of ARGUMENTS in ../CMakeLists.txt, and never run.

#include "kernels/primitives.cl.h"

namespace sheaf {

void search(gpu::Device& device, const gpu::Buffer<Key>& keys,
            const gpu::Buffer<std::uint32_t>& bounds, const gpu::Buffer<double>& doubles,
            const gpu::Column<std::uint32_t>& column) {
  kernels::primitives::lower_bounds(device, keys.size(), ARGUMENTS);
}

}  // namespace sheaf
