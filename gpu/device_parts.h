#pragma once

#include <map>
#include <mutex>

#include "gpu/catalog.h"
#include "gpu/device.h"
#include "gpu/memory.h"
#include "gpu/program_cache.h"

namespace sheaf::gpu {

// What a Device is made of, out of sight of the layers that must not see OpenCL.
struct Device::Parts {
  Parts(const Candidate& chosen, const DeviceOptions& options);

  // Sets the arguments and enqueues. The caller keeps other threads from `kernel`. A `group_size`
  // of 0 leaves it to the driver.
  void enqueue(cl::Kernel& kernel, std::string_view name, std::size_t items, std::size_t group_size,
               std::span<const Argument> arguments);

  // The program that has the kernels of kernels/FILE.cl.
  cl::Program program(std::string_view file) const;

  const DeviceInfo info;
  const bool wide;
  const Fault fault;
  const std::function<void()> compiling;
  const std::shared_ptr<Queue> queue;
  const std::shared_ptr<Memory> memory;
  const ProgramCache cache;

  std::mutex kernel_mutex;  // Guards the map, and the arguments of each kernel.
  std::map<std::string, cl::Kernel, std::less<>> kernels;
};

}  // namespace sheaf::gpu
