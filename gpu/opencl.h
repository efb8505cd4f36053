// OpenCL itself, for the source files of this folder alone.
#pragma once

#define CL_HPP_TARGET_OPENCL_VERSION 120
#define CL_HPP_MINIMUM_OPENCL_VERSION 120
#include <CL/opencl.hpp>
#include <string_view>

#include "sheaf/device.h"

namespace sheaf::gpu {

// Throws the Error that fits a failed OpenCL call. `what` completes "while ...".
void check(cl_int status, std::string_view what);

// Throws ErrorCode::forked in a child of the process that started OpenCL, where a launch would
// hang.
void check_not_forked();

}  // namespace sheaf::gpu
