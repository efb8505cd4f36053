#include "engine/stages/mi/mi.h"

#include <algorithm>
#include <cmath>

#include "base/fail.h"
#include "base/pieces.h"
#include "gpu/primitives.h"
#include "kernels/mi.cl.h"

namespace sheaf {
namespace {

constexpr const char* kMiColumns = "the pools";

void check_mi_arguments(std::span<const double> counts, std::span<const double> left_sums,
                        std::span<const double> right_sums, double total) {
  if (left_sums.size() != counts.size() || right_sums.size() != counts.size()) {
    fail(ErrorCode::invalid_argument, "there are {} counts, but {} left sums and {} right sums",
         counts.size(), left_sums.size(), right_sums.size());
  }
  const auto positive = [](double value) { return value > 0 && std::isfinite(value); };
  if (!positive(total))
    fail(ErrorCode::invalid_argument, "the total is {}, but must be above 0", total);
  for (std::size_t i = 0; i < counts.size(); ++i) {
    if ((counts[i] == 0 || positive(counts[i])) && positive(left_sums[i]) &&
        positive(right_sums[i])) {
      continue;
    }
    fail(ErrorCode::invalid_argument,
         "row {} has the count {} and the sums {} and {}; a count must be 0 or more, and a sum "
         "above 0",
         i, counts[i], left_sums[i], right_sums[i]);
  }
}

}  // namespace

std::size_t compute_all_mi(const Workspace& space) {
  gpu::Device& device = space.device;
  StoredPool& pairs = space.pools.pairs;
  if (pairs.empty()) return 0;
  const Sums& sums = pairs.sums();
  std::vector<Segment> segments = pairs.segments();
  for (Segment& segment : segments) {
    const auto mi = device.allocate<double>(segment.size(), kMiColumns);
    kernels::mi::compute_all(device, segment.size(), segment.keys, segment.counts, sums.left(),
                             sums.right(), sums.matrix_total(), mi);
    segment.mi = gpu::Column(mi);
    segment.marks =
        segment.saved ? gpu::Column<std::uint8_t>() : marks_among(device, segment, kUnsavedCount);
  }
  pairs.accept_mi(std::move(segments), true);
  return pairs.size();
}

std::size_t compute_dirty_mi(const Workspace& space) {
  gpu::Device& device = space.device;
  StoredPool& pairs = space.pools.pairs;
  if (!pairs.mi().has_dirty) return 0;
  if (const auto computed = pairs.compute_recent_mi(space.context())) return *computed;
  pairs.settle(space.context());
  const Sums& sums = pairs.sums();
  std::vector<Segment> segments = pairs.segments();
  std::size_t computed = 0;
  for (Segment& segment : segments) {
    const auto dirty = gpu::select(device, segment.marks.load(), kDirty);
    if (dirty.empty()) continue;
    const auto mi = segment.mi.empty()
                        ? without_mi(device, segment.size())
                        : device.slice(segment.mi.load(), 0, segment.size(), kMiColumns);
    const auto marks = device.slice(segment.marks.load(), 0, segment.size(), kMiColumns);
    kernels::mi::compute_listed(device, dirty.size(), dirty, segment.keys, segment.counts,
                                sums.left(), sums.right(), sums.matrix_total(), mi, marks);
    segment.mi = gpu::Column(mi);
    segment.marks = gpu::Column(marks);
    segment.saved = false;
    computed += dirty.size();
  }
  pairs.accept_mi(std::move(segments), computed == pairs.size());
  return computed;
}

std::vector<double> mi_of_arrays(gpu::Device& device, std::span<const double> counts,
                                 std::span<const double> left_sums,
                                 std::span<const double> right_sums, double total) {
  check_mi_arguments(counts, left_sums, right_sums, total);
  std::vector<double> mi(counts.size());
  in_batches(mi.size(), batch_rows(device), [&](std::size_t first, std::size_t size) {
    const auto upload = [&](auto all) { return device.upload(all.subspan(first, size), "arrays"); };
    const auto batch = device.allocate<double>(size, "arrays");
    kernels::mi::compute_arrays(device, size, upload(counts), upload(left_sums), upload(right_sums),
                                total, batch);
    device.read(batch, 0, std::span(mi).subspan(first, size));
  });
  return mi;
}

}  // namespace sheaf
