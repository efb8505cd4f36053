#include "engine/stages/similar/vector_counts.h"

#include "base/fail.h"
#include "base/pieces.h"
#include "base/say.h"
#include "engine/stages/senses/shapes.h"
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

  in_batches(connectors, batch_rows(device), [&](std::size_t first, std::size_t size) {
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
  });
}

// The matrix of pairs plus its transpose. Pairs are in the order of their left words already,
// so the transpose needs a sort by the right ones alone.
Pool add_both_orders(const PoolContext& context, const StoredPool& pairs) {
  constexpr const char* kSwapped = "word vectors";
  gpu::Device& device = context.device;
  Changes swapped = end_to_end(device, pairs.segments(), kSwapped);
  std::vector<Segment> counts;
  for (const Segment& segment : pairs.segments()) {
    counts.push_back({segment.first, segment.keys, segment.counts});
  }
  gpu::sort_by_key(device, swapped.keys, swapped.amounts, gpu::KeyBits::below(0, context.words));
  kernels::vectors::swap_words(device, swapped.size(), swapped.keys);
  Pool sum(context, PoolKind::plain, std::move(counts));
  sum.apply(context, swapped);
  return sum;
}

}  // namespace

void require_counts(const Workspace& space, Features over) {
  const bool over_pairs = over == Features::pairs;
  if (!(over_pairs ? space.pools.pairs : space.pools.sections).empty()) return;
  fail(ErrorCode::not_ready, "the store has no {}, from which word vectors are made; run {} first",
       over_pairs ? "pairs" : "sections",
       say::call(over_pairs ? "count_files" : "count_sections_in_files"));
}

std::vector<double> times_seen(const Workspace& space) {
  const PoolContext context = space.context();
  const Sums& sums = space.pools.pairs.sums();
  std::vector<double> seen = sums.left().read();
  if (!context.unordered) {
    std::ranges::transform(seen, sums.right().read(), seen.begin(), std::plus{});
  }
  seen.resize(context.words);
  space.pools.word_counts.map().scan(space.device, {}, [&](const HostRows& rows) {
    for (std::size_t i = 0; i < rows.keys.size(); ++i) seen[rows.keys[i]] = rows.counts[i];
  });
  return seen;
}

FeatureCounts count_features(const PoolContext& context, const Pools& pools, Features over) {
  if (over == Features::pairs) return {add_both_orders(context, pools.pairs), context.words};
  if (over == Features::disjuncts) return {pools.sections.map(), pools.disjuncts.size()};
  if (over == Features::shapes) {
    ShapeMatrix matrix(ShapeMatrix::Order::by_word);
    matrix.add(context, pools.sections.map(), pools.disjuncts);
    return {matrix.entries(), matrix.columns()};
  }
  FeatureCounts sum{.features = 2 * context.words};
  for (const Segment& segment : pools.sections.segments()) {
    add_connectors(context, segment, pools.disjuncts, sum);
  }
  return sum;
}

}  // namespace sheaf
