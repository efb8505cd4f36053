#pragma once

#include <memory>
#include <optional>
#include <span>

#include "gpu/context.h"
#include "gpu/pinned_ring.h"
#include "gpu/profiler.h"

namespace sheaf::gpu {

// An engine's one in-order queue on a device. Because all work is in order, memory can be reused
// as soon as the host lets go of it. Safe from several threads.
class Queue {
 public:
  Queue(cl::Device device, std::shared_ptr<Context> context, std::shared_ptr<Profiler> profiler);

  const cl::Device& device() const { return device_; }
  const cl::Context& context() const { return context_->handle(); }
  Context& shared() const { return *context_; }
  Profiler& profiler() const { return *profiler_; }

  // Throws after a fork.
  const cl::CommandQueue& commands() const;

  // Waits for all work, whatever comes of it.
  void drain() noexcept { commands_.finish(); }

  cl::Buffer create_buffer(std::size_t bytes, cl_int& status) const;

  // These return when the host's bytes are no longer needed, or have arrived.
  void write(const cl::Buffer& to, std::size_t bytes, const ByteSource& source);
  void write(const cl::Buffer& to, std::size_t offset, std::span<const std::byte> bytes);
  void read(const cl::Buffer& from, std::size_t offset, std::span<std::byte> bytes);

 private:
  // Null where a transfer of this size is as quick without.
  PinnedRing* ring_for(std::size_t bytes);

  cl::Device device_;
  std::shared_ptr<Context> context_;
  cl::CommandQueue commands_;
  std::shared_ptr<Profiler> profiler_;
  bool is_cpu_;
  std::mutex ring_mutex_;
  std::optional<PinnedRing> ring_;
};

}  // namespace sheaf::gpu
