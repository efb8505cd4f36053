#pragma once

#include <array>
#include <mutex>
#include <span>

#include "gpu/buffer.h"
#include "gpu/opencl.h"

namespace sheaf::gpu {

// Pinned host memory for large transfers. A driver moves pageable memory at the speed of one core's
// memcpy. Here several cores fill or empty one slab of a ring, while the bus moves the others.
class PinnedRing {
 public:
  // Below this, sharing the work out costs more than it saves.
  static constexpr std::size_t kLeastBytes = 1 << 20;

  PinnedRing(const cl::Context& context, cl::CommandQueue commands);
  PinnedRing(const PinnedRing&) = delete;
  PinnedRing& operator=(const PinnedRing&) = delete;
  ~PinnedRing();

  // Both return when all bytes have arrived.
  void write(const cl::Buffer& to, std::size_t offset, std::size_t bytes, const ByteSource& source);
  void read(const cl::Buffer& from, std::size_t offset, std::span<std::byte> bytes);

 private:
  static constexpr std::size_t kSlabs = 4;

  struct Slab {
    std::byte* start = nullptr;
    cl::Event moved{};  // Its transfer, if that may still run.

    void settle();  // Waits for it.
  };

  Slab& slab_for(std::size_t offset);

  cl::CommandQueue commands_;
  cl::Buffer pinned_;
  std::mutex mutex_;  // Guards the slabs.
  std::array<Slab, kSlabs> slabs_;
};

}  // namespace sheaf::gpu
