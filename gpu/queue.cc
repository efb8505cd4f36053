#include "gpu/queue.h"

namespace sheaf::gpu {

Queue::Queue(cl::Device device, std::shared_ptr<Profiler> profiler)
    : device_(std::move(device)), profiler_(std::move(profiler)) {
  cl_int status = CL_SUCCESS;
  context_ = cl::Context(device_, nullptr, nullptr, nullptr, &status);
  check(status, "starting the device");
  commands_ = cl::CommandQueue(context_, device_,
                               profiler_->enabled() ? CL_QUEUE_PROFILING_ENABLE : 0, &status);
  check(status, "starting the device");
}

const cl::CommandQueue& Queue::commands() const {
  check_not_forked();
  return commands_;
}

void Queue::write(const cl::Buffer& to, std::size_t offset, std::span<const std::byte> bytes) {
  const Profiler::Step step(*profiler_, "upload", bytes.size());
  check(commands().enqueueWriteBuffer(to, CL_TRUE, offset, bytes.size(), bytes.data()),
        "uploading");
}

void Queue::read(const cl::Buffer& from, std::size_t offset, std::span<std::byte> bytes) {
  const Profiler::Step step(*profiler_, "download", bytes.size());
  check(commands().enqueueReadBuffer(from, CL_TRUE, offset, bytes.size(), bytes.data()),
        "downloading");
}

}  // namespace sheaf::gpu
