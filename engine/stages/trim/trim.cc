#include "engine/stages/trim/trim.h"

#include "engine/state/checks.h"
#include "gpu/primitives.h"
#include "kernels/pool.cl.h"

namespace sheaf {

TrimReport trim_pool(const PoolContext& context, StoredPool& pool, const TrimOptions& options) {
  check_not_nan(options.min_count, "the least count");
  check_not_nan(options.min_word_count, "the least word count");
  gpu::Device& device = context.device;
  std::vector<Segment> kept;
  TrimReport report;
  for (const Segment& segment : pool.segments()) {
    const auto flags = device.allocate<std::uint8_t>(segment.size(), "trimming");
    kernels::pool::flag_frequent(device, segment.size(), segment.keys, segment.counts,
                                 pool.sums().left(), pool.sums().right(), options.min_count,
                                 options.min_word_count, flags);
    const auto rows = gpu::select(device, flags);
    append_segment(device, kept,
                   gather_rows(device, {segment.first, segment.keys, segment.counts}, rows));
    report.kept += rows.size();
  }
  report.removed = pool.size() - report.kept;
  if (report.removed > 0) pool = StoredPool(Pool(context, pool.kind(), std::move(kept)));
  return report;
}

}  // namespace sheaf
