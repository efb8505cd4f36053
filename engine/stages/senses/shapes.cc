#include "engine/stages/senses/shapes.h"

#include "base/pieces.h"
#include "gpu/primitives.h"
#include "kernels/shapes.cl.h"

namespace sheaf {
namespace {

constexpr const char* kShapes = "shapes";

// A section of a parse has about four entries, of four cells each.
constexpr std::size_t kShapeBytesOfASection = 512;

}  // namespace

SpelledSections spell_out(gpu::Device& device, const gpu::Buffer<Key>& keys,
                          const gpu::Buffer<double>& counts, const DisjunctPool& disjuncts) {
  assert(!keys.empty());
  const auto starts = device.zeros<std::uint32_t>(keys.size() + 1, kShapes);
  const auto total = device.zeros<std::uint64_t>(1, kShapes);
  for (const DisjunctPool::Chunk& chunk : disjuncts.chunks()) {
    kernels::shapes::measure_disjuncts(device, {keys.size(), device.chunk()}, keys, chunk.first_id,
                                       chunk.size(), chunk.starts, starts, total);
  }
  const auto cells = device.allocate<std::uint32_t>(gpu::u32(device.read(total, 0)), kShapes);
  gpu::exclusive_scan(device, starts);
  for (const DisjunctPool::Chunk& chunk : disjuncts.chunks()) {
    kernels::shapes::copy_disjuncts(device, keys.size(), keys, chunk.first_id, chunk.size(),
                                    chunk.starts, chunk.cells, starts, cells);
  }
  return {keys, counts, {starts, cells}};
}

ShapeEntries blank_each_word(gpu::Device& device, const SpelledSections& sections,
                             DisjunctPool& columns) {
  const std::size_t size = sections.size();
  const auto& [starts, cells] = sections.disjuncts;
  const auto firsts = device.zeros<std::uint32_t>(size + 1, kShapes);
  const auto first_cells = device.zeros<std::uint32_t>(size, kShapes);
  const auto total = device.zeros<std::uint64_t>(1, kShapes);
  kernels::shapes::measure_entries(device, {size, device.chunk()}, starts, cells, firsts,
                                   first_cells, total);
  const std::size_t all_cells = gpu::u32(device.read(total, 0));  // So neither scan wraps.
  gpu::exclusive_scan(device, firsts);
  gpu::exclusive_scan(device, first_cells);

  const auto words = device.allocate<std::uint32_t>(device.read(firsts, size), kShapes);
  const DeviceDisjuncts blanked{device.allocate<std::uint32_t>(words.size() + 1, kShapes),
                                device.allocate<std::uint32_t>(all_cells, kShapes)};
  kernels::shapes::list_entries(device, size, sections.keys, starts, cells, firsts, first_cells,
                                words, blanked.starts, blanked.cells);
  return {firsts, words, columns.intern(device, blanked)};
}

void ShapeMatrix::change(const PoolContext& context, const Pool& sections,
                         const DisjunctPool& disjuncts, bool subtracts) {
  gpu::Device& device = context.device;
  const bool by_column = order_ == Order::by_column;
  const std::size_t most = device.rows_that_fit(kShapeBytesOfASection, 1 << 21);
  for (const Segment& segment : sections.segments()) {
    in_batches(segment.size(), most, [&](std::size_t first, std::size_t size) {
      const auto keys = device.slice(segment.keys.load(), first, size, kShapes);
      const auto counts = device.slice(segment.counts.load(), first, size, kShapes);
      const ShapeEntries listed =
          blank_each_word(device, spell_out(device, keys, counts, disjuncts), columns_);

      Changes changes{.keys = device.allocate<Key>(listed.words.size(), kShapes),
                      .amounts = device.allocate<double>(listed.words.size(), kShapes),
                      .subtracts = subtracts};
      kernels::shapes::key_entries(device, size, counts, listed.firsts, listed.words,
                                   listed.columns, by_column, changes.keys, changes.amounts);
      gpu::sort_by_key(device, changes.keys, changes.amounts,
                       by_column ? gpu::KeyBits::below(columns(), context.words)
                                 : gpu::KeyBits::below(context.words, columns()));
      [[maybe_unused]] const MergeOutcome outcome = entries_.apply(context, changes);
      assert(!outcome.overdrawn);
    });
  }
}

}  // namespace sheaf
