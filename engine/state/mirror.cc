#include "engine/state/mirror.h"

#include <algorithm>

#include "base/pieces.h"
#include "base/prefetch.h"
#include "kernels/mi.cl.h"

namespace sheaf {
namespace {

using storage::Table;

constexpr std::size_t kMetadataRows = 1 << 16;

template <class T>
gpu::Column<T> upload_column(gpu::Device& device, std::span<const T> values) {
  return gpu::Column(device.upload(values, "the pools"));
}

MiBasis mirror_basis(gpu::Device& device, const storage::Generation& generation) {
  if (!generation.has_basis()) return {};
  const storage::Marginals& sums = generation.basis();
  return {upload_column<double>(device, sums.left), upload_column<double>(device, sums.right),
          sums.observations, sums.matrix_total()};
}

}  // namespace

MiStatus mirror_mi_status(gpu::Device& device, const storage::Generation& generation) {
  const storage::Summary& summary = generation.summary();
  return {.stale = summary.info.mi_stale,
          .has_dirty = summary.has_dirty_pairs,
          .basis = mirror_basis(device, generation)};
}

gpu::Column<double> implied_mi(gpu::Device& device, const Segment& segment, const MiBasis& basis) {
  const auto mi = device.allocate<double>(segment.size(), "the pools");
  kernels::mi::imply(device, mi.size(), segment.keys, segment.counts, segment.mi, segment.marks,
                     basis.left, basis.right, basis.matrix_total, mi);
  return gpu::Column(mi);
}

StoredPool mirror_pairs(const PoolContext& context, const storage::Generation& generation) {
  gpu::Device& device = context.device;
  const MiStatus status = mirror_mi_status(device, generation);
  std::vector<Segment> segments;
  generation.scan_stored_pairs(segment_rows(device), [&](const storage::PairBatch& rows) {
    static_assert(kDirty == 1);
    Segment segment{rows.keys.front(), upload_column(device, rows.keys),
                    upload_column(device, rows.counts), upload_column(device, rows.mi),
                    upload_column(device, rows.dirty)};
    if (!status.basis.empty()) segment.mi = implied_mi(device, segment, status.basis);
    append_segment(device, segments, segment);
  });
  return StoredPool(Pool(context, PoolKind::pairs, std::move(segments)), status);
}

StoredPool mirror_table(const PoolContext& context, const storage::Generation& generation,
                        Table table, PoolKind kind) {
  gpu::Device& device = context.device;
  std::vector<Segment> segments;
  generation.scan(table, {}, segment_rows(device), [&](const storage::Batch& rows) {
    append_segment(
        device, segments,
        {rows.keys.front(), upload_column(device, rows.keys), upload_column(device, rows.values)});
  });
  return StoredPool(Pool(context, kind, std::move(segments)));
}

DisjunctPool mirror_disjuncts(gpu::Device& device, const storage::Generation& generation,
                              DisjunctPool disjuncts) {
  const std::size_t size = generation.summary().info.disjuncts;
  const std::size_t most = segment_rows(device);
  const std::size_t first = disjuncts.size();
  Prefetch<PackedDisjuncts> parts(divide_up(size - first, most),
                                  [&](std::size_t i, PackedDisjuncts& part) {
                                    part = generation.disjuncts(first + i * most, most);
                                  });
  while (const PackedDisjuncts* part = parts.next()) disjuncts.append(device, *part);
  return disjuncts;
}

std::vector<Membership> load_memberships(const storage::Generation& generation) {
  std::vector<Membership> memberships;
  generation.scan(Table::memberships, {}, kMetadataRows, [&](const storage::Batch& rows) {
    for (std::size_t i = 0; i < rows.keys.size(); ++i) {
      memberships.push_back(storage::stored_membership(rows.keys[i], rows.values[i]));
    }
  });
  return memberships;
}

std::vector<WordId> load_substitution_map(const storage::Generation& generation) {
  std::vector<WordId> map;
  generation.scan(Table::substitutions, {}, kMetadataRows, [&](const storage::Batch& rows) {
    for (const Key key : rows.keys) {
      while (map.size() < high_of(key)) map.push_back(WordId{std::uint32_t(map.size())});
      map.push_back(WordId{low_of(key)});
    }
  });
  return map;
}

Metadata load_metadata(const storage::Generation& generation) {
  const storage::Summary& summary = generation.summary();
  Ledger ledger(generation.inputs(), summary.job);
  if (summary.info.format_version == 1) ledger.set_old_token_rules(summary.info.words > 0);
  return {.rules = summary.info.rules,
          .stale = {summary.info.sections_stale, summary.info.classes_stale},
          .memberships = load_memberships(generation),
          .substitution_map = load_substitution_map(generation),
          .substitutions = summary.info.substitutions,
          .ledger = std::move(ledger),
          .learner_state = summary.learner_state};
}

Pools mirror_pools(gpu::Device& device, const storage::Generation& generation) {
  const gpu::Profiler::Step step(device.profiler(), "mirror");
  const Info& info = generation.summary().info;
  const PoolContext context{device, info.vocabulary, info.rules.unordered.value_or(false)};
  return {mirror_pairs(context, generation),
          mirror_table(context, generation, Table::sections, PoolKind::sections),
          mirror_table(context, generation, Table::word_counts, PoolKind::plain),
          mirror_disjuncts(device, generation),
          mirror_table(context, generation, Table::adjacent_pairs, PoolKind::adjacent_pairs)};
}

}  // namespace sheaf
