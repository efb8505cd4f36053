#include "gpu/pinned_lanes.h"

#include <algorithm>
#include <atomic>
#include <cstring>

#include "base/parallel.h"

namespace sheaf::gpu {
namespace {

constexpr std::size_t kLanes = 8;
constexpr std::size_t kLaneBytes = 2 << 20;

}  // namespace

PinnedLanes::PinnedLanes(const cl::Context& context, cl::CommandQueue commands)
    : commands_(std::move(commands)) {
  cl_int status = CL_SUCCESS;
  pinned_ = cl::Buffer(context, CL_MEM_ALLOC_HOST_PTR, kLanes * kLaneBytes, nullptr, &status);
  check(status, "pinning memory");
  lanes_ = static_cast<std::byte*>(
      commands_.enqueueMapBuffer(pinned_, CL_TRUE, CL_MAP_READ | CL_MAP_WRITE, 0,
                                 kLanes * kLaneBytes, nullptr, nullptr, &status));
  check(status, "pinning memory");
}

PinnedLanes::~PinnedLanes() {
  commands_.enqueueUnmapMemObject(pinned_, lanes_);
  commands_.finish();
}

void PinnedLanes::write(const cl::Buffer& to, std::size_t offset, std::size_t bytes,
                        const ByteSource& source) {
  in_lanes(bytes, [&](std::size_t at, std::span<std::byte> lane) {
    source(at, lane);
    check(commands_.enqueueWriteBuffer(to, CL_TRUE, offset + at, lane.size(), lane.data()),
          "uploading");
  });
}

void PinnedLanes::read(const cl::Buffer& from, std::size_t offset, std::span<std::byte> bytes) {
  in_lanes(bytes.size(), [&](std::size_t at, std::span<std::byte> lane) {
    check(commands_.enqueueReadBuffer(from, CL_TRUE, offset + at, lane.size(), lane.data()),
          "downloading");
    std::memcpy(&bytes[at], lane.data(), lane.size());
  });
}

void PinnedLanes::in_lanes(std::size_t bytes,
                           const std::function<void(std::size_t, std::span<std::byte>)>& move) {
  const std::lock_guard lock(mutex_);
  std::atomic<std::size_t> next = 0;
  parallel_for(std::min(kLanes, bytes / kLaneBytes), [&](std::size_t lane) {
    for (std::size_t at = 0; (at = next.fetch_add(kLaneBytes)) < bytes;) {
      move(at, {lanes_ + lane * kLaneBytes, std::min(kLaneBytes, bytes - at)});
    }
  });
}

}  // namespace sheaf::gpu
