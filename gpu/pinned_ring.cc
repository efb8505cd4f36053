#include "gpu/pinned_ring.h"

#include <algorithm>
#include <cstring>
#include <utility>

#include "base/pieces.h"

namespace sheaf::gpu {
namespace {

constexpr std::size_t kSlabBytes = 4 << 20;
constexpr std::size_t kBytesForACore = 512 << 10;

// Calls `move` for each piece of a slab, with its offset there.
void share_slab_out(std::span<std::byte> slab, const ByteSource& move) {
  for_each_piece(slab.size(), kBytesForACore,
                 [&](std::size_t at, std::size_t size) { move(at, slab.subspan(at, size)); });
}

}  // namespace

PinnedRing::PinnedRing(const cl::Context& context, cl::CommandQueue commands)
    : commands_(std::move(commands)) {
  cl_int status = CL_SUCCESS;
  pinned_ = cl::Buffer(context, CL_MEM_ALLOC_HOST_PTR, kSlabs * kSlabBytes, nullptr, &status);
  check(status, "pinning memory");
  void* const start = commands_.enqueueMapBuffer(pinned_, CL_TRUE, CL_MAP_READ | CL_MAP_WRITE, 0,
                                                 kSlabs * kSlabBytes, nullptr, nullptr, &status);
  check(status, "pinning memory");
  for (std::size_t i = 0; i < kSlabs; ++i) {
    slabs_[i].start = static_cast<std::byte*>(start) + i * kSlabBytes;
  }
}

PinnedRing::~PinnedRing() {
  commands_.enqueueUnmapMemObject(pinned_, slabs_.front().start);
  commands_.finish();
}

void PinnedRing::Slab::settle() {
  if (moved() != nullptr) check(std::exchange(moved, {}).wait(), "moving data");
}

PinnedRing::Slab& PinnedRing::slab_for(std::size_t offset) {
  return slabs_[offset / kSlabBytes % kSlabs];
}

void PinnedRing::write(const cl::Buffer& to, std::size_t offset, std::size_t bytes,
                       const ByteSource& source) {
  const std::lock_guard lock(mutex_);
  for (std::size_t first = 0; first < bytes; first += kSlabBytes) {
    Slab& slab = slab_for(first);
    const std::size_t size = std::min(kSlabBytes, bytes - first);
    slab.settle();
    share_slab_out({slab.start, size},
                   [&](std::size_t at, std::span<std::byte> piece) { source(first + at, piece); });
    check(commands_.enqueueWriteBuffer(to, CL_FALSE, offset + first, size, slab.start, nullptr,
                                       &slab.moved),
          "uploading");
    check(commands_.flush(), "uploading");
  }
  for (Slab& slab : slabs_) slab.settle();
}

void PinnedRing::read(const cl::Buffer& from, std::size_t offset, std::span<std::byte> bytes) {
  const std::lock_guard lock(mutex_);
  const auto size_from = [&](std::size_t at) { return std::min(kSlabBytes, bytes.size() - at); };
  for (std::size_t first = 0, asked = 0; first < bytes.size(); first += kSlabBytes) {
    for (; asked < std::min(bytes.size(), first + kSlabs * kSlabBytes); asked += kSlabBytes) {
      check(commands_.enqueueReadBuffer(from, CL_FALSE, offset + asked, size_from(asked),
                                        slab_for(asked).start, nullptr, &slab_for(asked).moved),
            "downloading");
    }
    check(commands_.flush(), "downloading");
    slab_for(first).settle();
    share_slab_out({slab_for(first).start, size_from(first)},
                   [&](std::size_t at, std::span<std::byte> piece) {
                     std::memcpy(&bytes[first + at], piece.data(), piece.size());
                   });
  }
}

}  // namespace sheaf::gpu
