// Which OpenCL devices there are, and the choice among them.

#include <algorithm>
#include <cstdlib>
#include <filesystem>
#include <mutex>
#include <tuple>

#include "base/fail.h"
#include "base/say.h"
#include "gpu/device.h"
#include "gpu/host_signals.h"
#include "gpu/opencl.h"

namespace sheaf::gpu {
namespace {

Candidate describe(const cl::Platform& platform, const cl::Device& device) {
  const auto type = device.getInfo<CL_DEVICE_TYPE>();
  return {device,
          {.platform = platform.getInfo<CL_PLATFORM_NAME>(),
           .name = device.getInfo<CL_DEVICE_NAME>(),
           .driver = device.getInfo<CL_DRIVER_VERSION>(),
           .is_gpu = (type & (CL_DEVICE_TYPE_GPU | CL_DEVICE_TYPE_ACCELERATOR)) != 0,
           .compute_units = device.getInfo<CL_DEVICE_MAX_COMPUTE_UNITS>(),
           .memory = device.getInfo<CL_DEVICE_GLOBAL_MEM_SIZE>(),
           .unusable = missing_features(device.getInfo<CL_DEVICE_EXTENSIONS>())}};
}

std::vector<Candidate> ask_drivers() {
  // Both queries report "none" as a failure, and leave the list empty.
  std::vector<cl::Platform> platforms;
  cl::Platform::get(&platforms);
  std::vector<Candidate> candidates;
  for (const cl::Platform& platform : platforms) {
    std::vector<cl::Device> devices;
    platform.getDevices(CL_DEVICE_TYPE_ALL, &devices);
    for (const cl::Device& device : devices) candidates.push_back(describe(platform, device));
  }
  return candidates;
}

std::vector<Candidate> all_candidates() {
  check_not_forked();
  static std::once_flag loaded;
  std::call_once(loaded, [] {
    const HostSignals restored_afterwards;
    ask_drivers();
  });
  std::vector<Candidate> candidates = ask_drivers();
  const auto merit = [](const Candidate& c) {
    return std::tuple(c.info.unusable.empty(), c.info.is_gpu, c.info.compute_units, c.info.memory);
  };
  std::stable_sort(candidates.begin(), candidates.end(),
                   [&](const Candidate& a, const Candidate& b) { return merit(a) > merit(b); });
  return candidates;
}

std::vector<DeviceInfo> infos_of(const std::vector<Candidate>& candidates) {
  std::vector<DeviceInfo> infos;
  infos.reserve(candidates.size());
  for (const Candidate& candidate : candidates) infos.push_back(candidate.info);
  return infos;
}

bool contains_in_any_case(const std::string& text, std::string_view part) {
  return strcasestr(text.c_str(), std::string(part).c_str()) != nullptr;
}

bool matches(const DeviceInfo& device, std::string_view selector) {
  const std::size_t colon = selector.find(':');
  if (colon == std::string_view::npos) {
    return contains_in_any_case(device.platform, selector) ||
           contains_in_any_case(device.name, selector);
  }
  return contains_in_any_case(device.platform, selector.substr(0, colon)) &&
         contains_in_any_case(device.name, selector.substr(colon + 1));
}

}  // namespace

std::string missing_features(std::string_view extensions) {
  const auto lacks = [&](const char* name) { return extensions.find(name) == std::string::npos; };
  if (lacks("cl_khr_fp64")) return "it has no double precision (cl_khr_fp64)";
  if (lacks("cl_khr_int64_base_atomics")) {
    return "it has no 64-bit atomics (cl_khr_int64_base_atomics)";
  }
  return {};
}

std::size_t choose_among(std::span<const DeviceInfo> devices, std::string_view selector) {
  if (devices.empty()) {
    fail(ErrorCode::no_device,
         "there is no OpenCL device; install your GPU's OpenCL driver, or pocl-opencl-icd to run "
         "on the CPU. {}",
         hidden_gpu_advice());
  }
  const auto device = std::find_if(devices.begin(), devices.end(),
                                   [&](const DeviceInfo& d) { return matches(d, selector); });
  if (device == devices.end()) {
    fail(ErrorCode::no_device, "no OpenCL device matches '{}'; {} lists them", selector,
         say::call("list_devices"));
  }
  if (!device->unusable.empty()) {
    fail(ErrorCode::no_device,
         "cannot run on {}: {}; choose another with {}, or install pocl-opencl-icd to run on the "
         "CPU",
         device->name, device->unusable, say::option("device"));
  }
  return device - devices.begin();
}

Candidate choose_device(std::string_view selector) {
  const char* preset = std::getenv("SHEAF_DEVICE");
  if (selector.empty() && preset != nullptr) selector = preset;
  const auto candidates = all_candidates();
  return candidates[choose_among(infos_of(candidates), selector)];
}

}  // namespace sheaf::gpu

namespace sheaf {

std::vector<DeviceInfo> list_devices() { return gpu::infos_of(gpu::all_candidates()); }

std::string hidden_gpu_advice() {
  std::error_code unreadable;
  if (!std::filesystem::exists("/dev/nvidiactl", unreadable)) return {};
  for (const DeviceInfo& device : list_devices()) {
    if (gpu::contains_in_any_case(device.platform, "nvidia")) return {};
  }
  return "An NVIDIA GPU is present, but OpenCL does not list it. As root, run: mkdir -p "
         "/etc/OpenCL/vendors && echo libnvidia-opencl.so.1 > /etc/OpenCL/vendors/nvidia.icd";
}

}  // namespace sheaf
