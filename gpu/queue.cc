#include "gpu/queue.h"

#include <cstring>

#include "gpu/host_memory.h"

namespace sheaf::gpu {

Queue::Queue(cl::Device device, std::shared_ptr<Context> context,
             std::shared_ptr<Profiler> profiler)
    : device_(std::move(device)),
      context_(std::move(context)),
      profiler_(std::move(profiler)),
      is_cpu_((device_.getInfo<CL_DEVICE_TYPE>() & CL_DEVICE_TYPE_CPU) != 0) {
  cl_int status = CL_SUCCESS;
  commands_ = cl::CommandQueue(context_->handle(), device_,
                               profiler_->enabled() ? CL_QUEUE_PROFILING_ENABLE : 0, &status);
  check(status, "starting the device");
}

const cl::CommandQueue& Queue::commands() const {
  check_not_forked();
  return commands_;
}

cl::Buffer Queue::create_buffer(std::size_t bytes, cl_int& status) const {
  if (is_cpu_ && bytes >= kHugePage) return huge_page_buffer(context(), bytes, status);
  return {context(), CL_MEM_READ_WRITE, bytes, nullptr, &status};
}

PinnedRing* Queue::ring_for(std::size_t bytes) {
  if (is_cpu_ || bytes < PinnedRing::kLeastBytes) return nullptr;
  const cl::CommandQueue& queue = commands();
  const std::lock_guard lock(ring_mutex_);
  return ring_ ? &*ring_ : &ring_.emplace(context(), queue);
}

void Queue::write(const cl::Buffer& to, std::size_t offset, std::span<const std::byte> bytes) {
  const Profiler::Step step(*profiler_, "upload", bytes.size());
  if (PinnedRing* ring = ring_for(bytes.size())) {
    return ring->write(to, offset, bytes.size(), [&](std::size_t first, std::span<std::byte> out) {
      std::memcpy(out.data(), &bytes[first], out.size());
    });
  }
  check(commands().enqueueWriteBuffer(to, CL_TRUE, offset, bytes.size(), bytes.data()),
        "uploading");
}

void Queue::write(const cl::Buffer& to, std::size_t bytes, const ByteSource& source) {
  if (PinnedRing* ring = ring_for(bytes)) {
    const Profiler::Step step(*profiler_, "upload", bytes);
    return ring->write(to, 0, bytes, source);
  }
  std::vector<std::byte> all(bytes);
  source(0, all);
  write(to, 0, all);
}

void Queue::read(const cl::Buffer& from, std::size_t offset, std::span<std::byte> bytes) {
  const Profiler::Step step(*profiler_, "download", bytes.size());
  if (PinnedRing* ring = ring_for(bytes.size())) return ring->read(from, offset, bytes);
  check(commands().enqueueReadBuffer(from, CL_TRUE, offset, bytes.size(), bytes.data()),
        "downloading");
}

}  // namespace sheaf::gpu
