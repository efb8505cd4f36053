#include "engine/pools/segment.h"

#include <algorithm>

#include "base/pieces.h"
#include "gpu/primitives.h"
#include "kernels/pool.cl.h"

namespace sheaf {
namespace {

constexpr const char* kPool = "the pools";
constexpr std::uint8_t kNanByte = 0xFF;

template <class T>
gpu::Column<T> slice_column(gpu::Device& device, const gpu::Column<T>& from, std::size_t first,
                            std::size_t size) {
  return from.empty() ? from : gpu::Column(device.slice(from.load(), first, size, kPool));
}

// An empty column stands for one that is all `blank` bytes.
template <class T>
gpu::Column<T> join_columns(gpu::Device& device, const Segment& a, const Segment& b,
                            gpu::Column<T> Segment::*column, std::uint8_t blank = 0) {
  if ((a.*column).empty() && (b.*column).empty()) return {};
  const auto joined = device.allocate<T>(a.size() + b.size(), kPool);
  if ((a.*column).empty() || (b.*column).empty()) device.fill_bytes(joined, blank);
  device.copy((a.*column).load(), 0, joined, 0, (a.*column).size());
  device.copy((b.*column).load(), 0, joined, a.size(), (b.*column).size());
  return gpu::Column(joined);
}

Segment slice_segment(gpu::Device& device, const Segment& from, std::size_t first,
                      std::size_t size) {
  return {
      first == 0 ? from.first : from.keys.read(first, 1)[0],
      slice_column(device, from.keys, first, size), slice_column(device, from.counts, first, size),
      slice_column(device, from.mi, first, size), slice_column(device, from.marks, first, size)};
}

Segment join_segments(gpu::Device& device, const Segment& a, const Segment& b) {
  return {a.first, join_columns(device, a, b, &Segment::keys),
          join_columns(device, a, b, &Segment::counts),
          join_columns(device, a, b, &Segment::mi, kNanByte),
          join_columns(device, a, b, &Segment::marks)};
}

}  // namespace

std::size_t segment_rows(const gpu::Device& device) {
  // A change copies its segment. That is quick on a GPU, where launches are what costs.
  return std::clamp<std::size_t>(device.budget() / 1024, 256, device.wide() ? 1 << 24 : 1 << 20);
}

std::size_t batch_rows(const gpu::Device& device) {
  return std::clamp<std::size_t>(device.budget() / 256, 256, device.wide() ? 1 << 25 : 1 << 22);
}

gpu::Buffer<double> without_mi(gpu::Device& device, std::size_t size) {
  auto mi = device.allocate<double>(size, kPool);
  device.fill_bytes(mi, kNanByte);
  return mi;
}

gpu::Column<std::uint8_t> marks_among(gpu::Device& device, const Segment& segment,
                                      std::uint8_t kept) {
  const auto marks = device.allocate<std::uint8_t>(segment.marks.size(), kPool);
  kernels::pool::keep_marks(device, marks.size(), segment.marks, kept, marks);
  return gpu::Column(marks);
}

void append_segment(gpu::Device& device, std::vector<Segment>& segments, const Segment& segment) {
  const std::size_t size = segment.size();
  const std::size_t most = segment_rows(device);
  if (size == 0) return;
  if (size > most) {
    const std::size_t parts = divide_up(size, most);
    for (std::size_t part = 0; part < parts; ++part) {
      const std::size_t first = size * part / parts;
      segments.push_back(slice_segment(device, segment, first, size * (part + 1) / parts - first));
    }
  } else if (!segments.empty() && segments.back().size() + size <= most / 2) {
    segments.back() = join_segments(device, segments.back(), segment);
  } else {
    segments.push_back(segment);
  }
}

Segment gather_rows(gpu::Device& device, const Segment& segment,
                    const gpu::Buffer<std::uint32_t>& rows) {
  return {segment.first, gpu::Column(gpu::gather(device, segment.keys.load(), rows, kPool)),
          gpu::Column(gpu::gather(device, segment.counts.load(), rows, kPool)),
          gpu::Column(gpu::gather(device, segment.mi.load(), rows, kPool))};
}

}  // namespace sheaf
