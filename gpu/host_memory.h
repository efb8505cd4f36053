#pragma once

#include "gpu/opencl.h"

namespace sheaf::gpu {

// A buffer for a CPU device, in huge pages. Tables and sorts jump about in memory, and with small
// pages spend most of their time on misses in the TLB and on first touches.
cl::Buffer huge_page_buffer(const cl::Context& context, std::size_t bytes, cl_int& status);

inline constexpr std::size_t kHugePage = 2 << 20;

}  // namespace sheaf::gpu
