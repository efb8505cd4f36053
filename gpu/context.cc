#include "gpu/context.h"

#include <optional>

#include "gpu/host_signals.h"

namespace sheaf::gpu {
namespace {

struct Contexts {
  std::mutex mutex;
  std::map<cl_device_id, std::shared_ptr<Context>> by_device;
};

// Never destroyed, since the drivers may be gone by then.
Contexts& all_contexts() {
  static auto* const contexts = new Contexts;
  return *contexts;
}

}  // namespace

Context::Context(const cl::Device& device) {
  std::optional<HostSignals> restored_afterwards;
  // Intel's runtime starts LLVM only now.
  if ((device.getInfo<CL_DEVICE_TYPE>() & CL_DEVICE_TYPE_CPU) != 0) restored_afterwards.emplace();
  cl_int status = CL_SUCCESS;
  handle_ = cl::Context(device, nullptr, nullptr, nullptr, &status);
  check(status, "starting the device");
}

std::shared_ptr<Context> Context::of(const cl::Device& device) {
  Contexts& all = all_contexts();
  const std::lock_guard lock(all.mutex);
  std::shared_ptr<Context>& context = all.by_device[device()];
  if (!context) context.reset(new Context(device));
  return context;
}

void Context::retire() const noexcept {
  Contexts& all = all_contexts();
  const std::lock_guard lock(all.mutex);
  std::erase_if(all.by_device, [&](const auto& entry) { return entry.second.get() == this; });
}

cl::Program Context::program(const std::string& key, const std::function<cl::Program()>& build) {
  const std::lock_guard lock(mutex_);
  if (const auto known = programs_.find(key); known != programs_.end()) return known->second;
  return programs_.emplace(key, build()).first->second;
}

}  // namespace sheaf::gpu
