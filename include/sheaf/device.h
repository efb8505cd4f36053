#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "sheaf/error.h"
#include "sheaf/types.h"

namespace sheaf {

struct DeviceInfo {
  std::string platform{};
  std::string name{};
  std::string driver{};
  bool is_gpu = false;
  std::uint32_t compute_units = 0;
  std::uint64_t memory = 0;
  std::string unusable{};  // Why an engine cannot run here; empty if it can.
};

// Every OpenCL device, best first.
SHEAF_API std::vector<DeviceInfo> list_devices();

// What to install, where there is a GPU whose driver lacks OpenCL; else empty.
SHEAF_API std::string hidden_gpu_advice();

// The time spent in one kind of step. Steps on different threads overlap.
struct ProfileStep {
  std::string name{};
  double seconds = 0;
  std::uint64_t calls = 0;
  std::uint64_t bytes = 0;  // Moved or written, where the step does that.
};

}  // namespace sheaf
