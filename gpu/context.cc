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
  if (!context || !context->works(device)) context = std::make_shared<Context>(device);
  return context;
}

// A driver fails every call on a context in which a kernel has faulted.
bool Context::works(const cl::Device& device) const {
  cl_int status = CL_SUCCESS;
  const cl::CommandQueue queue(handle_, device, 0, &status);
  return status == CL_SUCCESS && queue.enqueueMarkerWithWaitList() == CL_SUCCESS &&
         queue.finish() == CL_SUCCESS;
}

cl::Program Context::program(const std::string& key, const std::function<cl::Program()>& build) {
  std::unique_lock lock(mutex_);
  if (const auto known = programs_.find(key); known != programs_.end()) return known->second;
  lock.unlock();  // A build takes seconds, and calls the observer.
  const cl::Program built = build();
  lock.lock();
  return programs_.emplace(key, built).first->second;
}

}  // namespace sheaf::gpu
