#include "gpu/catalog.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <cstdlib>
#include <cstring>
#include <filesystem>
#include <tuple>

#include "base/fail.h"
#include "base/say.h"
#include "gpu/device.h"
#include "gpu/drivers.h"

namespace sheaf::gpu {
namespace {

// Empty if it can run the kernels.
std::string why_unusable(const cl::Device& device) {
  // "OpenCL C MAJOR.MINOR", and then whatever the vendor likes. Version 1.0 does not answer.
  const std::string language = device.getInfo<CL_DEVICE_OPENCL_C_VERSION>();
  if (strverscmp(language.c_str(), "OpenCL C 1.2") < 0) {
    return "its driver has no OpenCL C 1.2 or later";
  }
  const std::string extensions = device.getInfo<CL_DEVICE_EXTENSIONS>();
  const auto lacks = [&](const char* name) { return extensions.find(name) == std::string::npos; };
  if (lacks("cl_khr_fp64")) return "it has no double precision (cl_khr_fp64)";
  if (lacks("cl_khr_int64_base_atomics")) {
    return "it has no 64-bit atomics (cl_khr_int64_base_atomics)";
  }
  return {};
}

Candidate describe(const cl::Platform& platform, const cl::Device& device) {
  const auto type = device.getInfo<CL_DEVICE_TYPE>();
  return {device,
          {.platform = platform.getInfo<CL_PLATFORM_NAME>(),
           .name = device.getInfo<CL_DEVICE_NAME>(),
           .driver = device.getInfo<CL_DRIVER_VERSION>(),
           .is_gpu = (type & (CL_DEVICE_TYPE_GPU | CL_DEVICE_TYPE_ACCELERATOR)) != 0,
           .compute_units = device.getInfo<CL_DEVICE_MAX_COMPUTE_UNITS>(),
           .memory = device.getInfo<CL_DEVICE_GLOBAL_MEM_SIZE>(),
           .unusable = why_unusable(device)}};
}

// A GPU with memory of its own, then one that shares the host's, then a CPU. Compute units do not
// compare between vendors, so they only break ties.
auto merit(const Candidate& candidate) {
  const DeviceInfo& info = candidate.info;
  const bool discrete = info.is_gpu && !candidate.device.getInfo<CL_DEVICE_HOST_UNIFIED_MEMORY>();
  return std::tuple(discrete, info.is_gpu, info.memory, info.compute_units);
}

// Best first, whether usable or not.
std::vector<Candidate> all_candidates() {
  std::vector<Candidate> candidates;
  for (const cl::Platform& platform : platforms()) {
    std::vector<cl::Device> devices;
    platform.getDevices(CL_DEVICE_TYPE_ALL, &devices);
    for (const cl::Device& device : devices) candidates.push_back(describe(platform, device));
  }
  std::ranges::stable_sort(candidates, std::greater{}, merit);
  return candidates;
}

bool is_usable(const Candidate& candidate) { return candidate.info.unusable.empty(); }

bool contains_in_any_case(const std::string& text, std::string_view part) {
  return strcasestr(text.c_str(), std::string(part).c_str()) != nullptr;
}

constexpr std::string_view kWaysToACpu =
    "to run on the CPU, install PoCL (pocl-opencl-icd on Debian), or with pip 'sheafdb[cpu]'";

std::vector<Candidate> candidates_matching(std::string_view selector) {
  std::vector<Candidate> candidates = all_candidates();
  if (candidates.empty()) {
    const std::string advice = hidden_gpu_advice();
    fail(ErrorCode::no_device,
         "there is no OpenCL device; install your GPU's OpenCL driver, or {}{}{}", kWaysToACpu,
         advice.empty() ? "" : ". ", advice);
  }
  std::erase_if(candidates, [&](const Candidate& c) { return !matches(c.info, selector); });
  if (candidates.empty()) {
    fail(ErrorCode::no_device, "no OpenCL device matches '{}'; {} lists them", selector,
         say::call("list_devices"));
  }
  if (std::ranges::none_of(candidates, is_usable)) {
    const DeviceInfo& best = candidates.front().info;
    fail(ErrorCode::no_device, "cannot run on {}: {}; choose another with {}, or {}", best.name,
         best.unusable, say::option("device"), kWaysToACpu);
  }
  return candidates;
}

// Of a message, without the advice or the build log that follows.
std::string_view cause_of(const Error& error) {
  const std::string_view message = error.what();
  return message.substr(0, message.find_first_of(".:;\n"));
}

}  // namespace

bool matches(const DeviceInfo& device, std::string_view selector) {
  const std::size_t colon = selector.find(':');
  if (colon == std::string_view::npos) {
    return contains_in_any_case(device.platform, selector) ||
           contains_in_any_case(device.name, selector);
  }
  return contains_in_any_case(device.platform, selector.substr(0, colon)) &&
         contains_in_any_case(device.name, selector.substr(colon + 1));
}

std::string start_best_device(std::string_view selector, const StartDevice& start) {
  const char* preset = std::getenv("SHEAF_DEVICE");
  if (selector.empty() && preset != nullptr) selector = preset;
  const std::vector<Candidate> candidates = candidates_matching(selector);

  std::vector<std::string> passed_over;
  auto chosen = candidates.begin();
  for (;; ++chosen) {
    std::string reason = chosen->info.unusable;
    if (reason.empty()) {
      const bool has_fallback = std::any_of(chosen + 1, candidates.end(), is_usable);
      try {
        start(*chosen, has_fallback);
        break;
      } catch (const Error& error) {
        if (!has_fallback) throw;
        reason =
            error.code() == ErrorCode::compile ? "it cannot build the kernels" : cause_of(error);
      }
    }
    if (chosen->info.is_gpu) passed_over.push_back(chosen->info.name + ": " + reason);
  }
  if (!passed_over.empty()) return fmt::format("not using {}", fmt::join(passed_over, "; nor "));
  return selector.empty() && !chosen->info.is_gpu ? hidden_gpu_advice() : "";
}

}  // namespace sheaf::gpu

namespace sheaf {

std::vector<DeviceInfo> list_devices() {
  std::vector<gpu::Candidate> candidates = gpu::all_candidates();
  std::stable_partition(candidates.begin(), candidates.end(), gpu::is_usable);
  std::vector<DeviceInfo> infos(candidates.size());
  std::ranges::transform(candidates, infos.begin(), &gpu::Candidate::info);
  return infos;
}

std::string hidden_gpu_advice() {
  std::error_code unreadable;
  if (!std::filesystem::exists("/dev/nvidiactl", unreadable)) return {};
  for (const DeviceInfo& device : list_devices()) {
    if (gpu::contains_in_any_case(device.platform, "nvidia")) return {};
  }
  return "An NVIDIA GPU is present, but libnvidia-opencl.so.1 is missing or offers no device. "
         "Install the OpenCL part of the driver; a container needs `compute` in "
         "NVIDIA_DRIVER_CAPABILITIES";
}

}  // namespace sheaf
