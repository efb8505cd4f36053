#pragma once

#include <functional>
#include <mutex>
#include <span>

#include "gpu/buffer.h"
#include "gpu/opencl.h"

namespace sheaf::gpu {

// Pinned host memory for large transfers. A driver moves pageable memory at the speed of one core's
// memcpy; several threads that each copy through a pinned lane keep the bus busy instead.
class PinnedLanes {
 public:
  // Below this, starting the threads costs more than they save.
  static constexpr std::size_t kLeastBytes = 4 << 20;

  PinnedLanes(const cl::Context& context, cl::CommandQueue commands);
  PinnedLanes(const PinnedLanes&) = delete;
  PinnedLanes& operator=(const PinnedLanes&) = delete;
  ~PinnedLanes();

  void write(const cl::Buffer& to, std::size_t offset, std::size_t bytes, const ByteSource& source);
  void read(const cl::Buffer& from, std::size_t offset, std::span<std::byte> bytes);

 private:
  // Calls `move` for each piece of `bytes`, with its offset and a lane of its size.
  void in_lanes(std::size_t bytes,
                const std::function<void(std::size_t, std::span<std::byte>)>& move);

  cl::CommandQueue commands_;
  cl::Buffer pinned_;
  std::byte* lanes_ = nullptr;
  std::mutex mutex_;
};

}  // namespace sheaf::gpu
