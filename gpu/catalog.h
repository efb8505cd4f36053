// Which OpenCL devices there are, and the choice among them.
#pragma once

#include <functional>
#include <string>

#include "gpu/opencl.h"

namespace sheaf::gpu {

struct Candidate {
  cl::Device device;
  DeviceInfo info;
};

// Starts a device, or throws an Error. `has_fallback` says that another could be tried instead.
using StartDevice = std::function<void(const Candidate&, bool has_fallback)>;

// Tries the usable devices that match PLATFORM:DEVICE, or else $SHEAF_DEVICE, best first, until one
// starts. Returns one line on why better GPUs were passed over, which is empty if none was. Throws
// ErrorCode::no_device, or what the last device threw.
std::string start_best_device(std::string_view selector, const StartDevice& start);

}  // namespace sheaf::gpu
