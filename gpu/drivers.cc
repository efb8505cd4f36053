// The OpenCL loader finds a driver through a file in /etc/OpenCL/vendors, and two often lack it:
// NVIDIA's in a container, and the CPU runtime that pip installs beside a wheel. Those are opened
// here as the loader would open them. Every object of a driver leads to that driver's table of
// functions, so the loader then forwards calls on them like any others.

#include "gpu/drivers.h"

#include <dlfcn.h>

#include <algorithm>
#include <bit>

#include "gpu/host_signals.h"

namespace sheaf::gpu {
namespace {

constexpr std::array kUnlistedDrivers = {
    "libnvidia-opencl.so.1",
#ifdef SHEAF_IN_WHEEL
    // From PREFIX/lib/python3.N/site-packages/sheaf, and from the folder of `pip --target`.
    "$ORIGIN/../../../../lib/libintelocl.so",
    "$ORIGIN/../lib/libintelocl.so",
#endif
};

using FindFunction = void* (*)(const char* name);
using ListPlatforms = cl_int (*)(cl_uint room, cl_platform_id* platforms, cl_uint* count);
using SetTable = cl_int (*)(cl_platform_id platform, void* functions);

// Adds nothing if the library is absent, finds no hardware, or has been opened by the loader.
void add_platforms(const char* library, std::vector<cl::Platform>& all) {
  void* driver = dlopen(library, RTLD_LAZY | RTLD_LOCAL);
  if (driver == nullptr) return;
  const auto find = std::bit_cast<FindFunction>(dlsym(driver, "clGetExtensionFunctionAddress"));
  const auto list = std::bit_cast<ListPlatforms>(find ? find("clIcdGetPlatformIDsKHR") : nullptr);
  cl_uint count = 0;
  if (list == nullptr || list(0, nullptr, &count) != CL_SUCCESS) return;
  std::vector<cl_platform_id> found(count);
  if (list(count, found.data(), nullptr) != CL_SUCCESS) return;

  const auto set_table = std::bit_cast<SetTable>(find("clIcdSetPlatformDispatchDataKHR"));
  for (cl_platform_id id : found) {
    if (std::ranges::any_of(all, [&](const cl::Platform& known) { return known() == id; }))
      continue;
    // Under version 2 of cl_khr_icd, a loader goes through the table that it has given the driver.
    // The driver's own, to which each object begins with a pointer, serves as well.
    if (set_table != nullptr) set_table(id, *std::bit_cast<void**>(id));
    all.emplace_back(id);
  }
}

std::vector<cl::Platform> load_platforms() {
  const HostSignals restored_afterwards;
  std::vector<cl::Platform> all;
  cl::Platform::get(&all);  // Having none is a failure to it, which leaves the list empty.
  for (const char* library : kUnlistedDrivers) add_platforms(library, all);
  // A driver may put off its start until it is asked for its devices.
  for (const cl::Platform& platform : all) {
    std::vector<cl::Device> devices;
    platform.getDevices(CL_DEVICE_TYPE_ALL, &devices);
  }
  return all;
}

}  // namespace

const std::vector<cl::Platform>& platforms() {
  check_not_forked();
  static const std::vector<cl::Platform> all = load_platforms();
  return all;
}

}  // namespace sheaf::gpu
