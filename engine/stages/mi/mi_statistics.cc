// The histogram of MI, and counting and listing the pairs that pass a filter.

#include <cmath>

#include "base/fail.h"
#include "engine/stages/mi/mi.h"
#include "engine/state/checks.h"
#include "gpu/primitives.h"
#include "kernels/mi.cl.h"

namespace sheaf {
namespace {

constexpr std::uint32_t kMostBins = 1 << 20;

// Visits each segment with its rows that pass.
void filter_segments(
    const Workspace& space, const PairFilter& filter,
    const std::function<void(const Segment&, const gpu::Buffer<std::uint32_t>&)>& visit) {
  check_not_nan(filter.min_count, "the least count");
  check_not_nan(filter.mi_above.value_or(0), "the MI threshold");
  gpu::Device& device = space.device;
  for (const Segment& segment : space.pools.pairs.segments()) {
    const auto flags = device.allocate<std::uint8_t>(segment.size(), "filtering");
    kernels::mi::flag_matching(device, segment.size(), segment.counts, segment.mi, filter.min_count,
                               filter.mi_above.has_value(), filter.mi_above.value_or(0), flags);
    visit(segment, gpu::select(device, flags));
  }
}

}  // namespace

Histogram histogram_of_mi(const Workspace& space, const HistogramOptions& options) {
  const double span = options.high - options.low;
  if (options.bins < 1 || options.bins > kMostBins || !std::isnormal(span / options.bins) ||
      span < 0) {
    fail(ErrorCode::invalid_argument,
         "a histogram needs 1 to {} bins and finite limits with low below high", kMostBins);
  }
  gpu::Device& device = space.device;
  const std::uint32_t width = options.bins + 3;
  const std::uint32_t copies = std::max(1U, 4096 / width);
  const auto tallies = device.zeros<std::uint64_t>(std::size_t{copies} * width, "a histogram");
  for (const Segment& segment : space.pools.pairs.segments()) {
    kernels::mi::histogram(device, segment.size(), segment.mi, options.low, options.high,
                           options.bins, copies, tallies);
  }

  std::vector<std::uint64_t> sums = device.download(tallies);
  for (std::size_t i = width; i < sums.size(); ++i) sums[i % width] += sums[i];
  return {{sums.begin(), sums.begin() + options.bins},
          sums[width - 3],
          sums[width - 2],
          sums[width - 1]};
}

std::uint64_t count_matching_pairs(const Workspace& space, const PairFilter& filter) {
  std::uint64_t count = 0;
  filter_segments(space, filter, [&](const Segment&, const auto& rows) { count += rows.size(); });
  return count;
}

std::vector<Pair> list_matching_pairs(const Workspace& space, const PairFilter& filter) {
  std::vector<Pair> pairs;
  filter_segments(space, filter, [&](const Segment& segment, const auto& rows) {
    const Segment passed = gather_rows(space.device, segment, rows);
    const auto more =
        records_of<Pair>({passed.keys.read(), passed.counts.read(), passed.mi.read()});
    pairs.insert(pairs.end(), more.begin(), more.end());
  });
  return pairs;
}

}  // namespace sheaf
