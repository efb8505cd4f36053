#include "engine/stages/similar/vector_counts.h"

#include "gpu/primitives.h"
#include "kernels/vectors.cl.h"

namespace sheaf {
namespace {

constexpr const char* kConnectors = "listing connectors";

// Each section adds its count to each of its connectors. The sort keeps their order, so fractional
// counts add up the same wherever the segments end.
void add_connectors(const PoolContext& context, const Segment& sections,
                    const DisjunctPool& disjuncts, FeatureCounts& sum) {
  gpu::Device& device = context.device;
  const auto places = device.zeros<std::uint32_t>(sections.size() + 1, kConnectors);
  const auto tallies = device.zeros<std::uint64_t>(2, kConnectors);
  for (const DisjunctPool::Chunk& chunk : disjuncts.chunks()) {
    kernels::vectors::count_connectors(device, {sections.size(), device.chunk()}, sections.keys,
                                       chunk.first_id, chunk.size(), chunk.starts, chunk.cells,
                                       places, tallies);
  }
  gpu::exclusive_scan(device, places);
  const std::vector<std::uint64_t> tallied = device.download(tallies);
  const std::size_t connectors = gpu::u32(tallied[0]);
  sum.opaque_sections += tallied[1];

  for (std::size_t first = 0; first < connectors; first += batch_rows(device)) {
    const std::size_t size = std::min(batch_rows(device), connectors - first);
    Changes batch{.keys = device.allocate<Key>(size, kConnectors),
                  .amounts = device.allocate<double>(size, kConnectors)};
    for (const DisjunctPool::Chunk& chunk : disjuncts.chunks()) {
      kernels::vectors::list_connectors(device, sections.size(), sections.keys, sections.counts,
                                        chunk.first_id, chunk.size(), chunk.starts, chunk.cells,
                                        places, first, first + size, batch.keys, batch.amounts);
    }
    gpu::sort_by_key(device, batch.keys, batch.amounts,
                     gpu::KeyBits::below(context.words, sum.features));
    sum.counts.apply(context, batch);
  }
}

}  // namespace

FeatureCounts count_features(const PoolContext& context, const Pools& pools, Features over) {
  if (over == Features::disjuncts) return {pools.sections.map(), pools.disjuncts.size()};
  FeatureCounts sum{.features = 2 * context.words};
  for (const Segment& segment : pools.sections.segments()) {
    add_connectors(context, segment, pools.disjuncts, sum);
  }
  return sum;
}

}  // namespace sheaf
