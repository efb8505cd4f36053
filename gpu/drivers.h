#pragma once

#include <vector>

#include "gpu/opencl.h"

namespace sheaf::gpu {

// The platforms that the OpenCL loader lists, and those of drivers that are installed but unknown
// to it. They are loaded once, and stay.
const std::vector<cl::Platform>& platforms();

}  // namespace sheaf::gpu
