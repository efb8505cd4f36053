#include "engine/stages/count/adjacent_counter.h"

#include <algorithm>

#include "base/say.h"

namespace sheaf {
namespace {

PoolContext ordered_context(const Workspace& space) {
  PoolContext context = space.context();
  context.unordered = false;
  return context;
}

}  // namespace

std::size_t AdjacentCounter::count(const Workspace& space, const gpu::Buffer<std::uint32_t>& tokens,
                                   std::size_t first, bool map_words) {
  gpu::Device& device = space.device;
  const std::size_t wanted = tokens.size() - first;
  std::uint32_t slot_bits = std::bit_width(2 * wanted);
  if (table_ && table_->room(device, wanted) == 0) {
    slot_bits = std::max(slot_bits, table_->slot_bits() + 2);
    empty_table(space);
  }
  // A table has at least the eight slots by which it measures its room.
  if (!table_) {
    table_.emplace(device, std::max(3U, std::min(slot_bits, CountTable::most_slot_bits(device))));
  }
  const std::size_t size = std::min(wanted, table_->room(device, 0));
  table_->count(ordered_context(space), tokens, first, size, {.window = 1},
                space.word_map(map_words));
  return size;
}

void AdjacentCounter::count(const Workspace& space, const RunIndex& run, StoredPool& pool) {
  const PoolContext context = ordered_context(space);
  Accumulator accumulator = accumulator_;
  run.visit_pairs({.window = 1}, context.unordered,
                  [&](const Changes& pairs) { accumulator.add(context, pairs, pool); });
  accumulator_ = std::move(accumulator);
}

void AdjacentCounter::flush(const Workspace& space) {
  if (table_) empty_table(space);
  accumulator_.flush(ordered_context(space), space.pools.adjacent_pairs);
}

void AdjacentCounter::empty_table(const Workspace& space) {
  const PoolContext context = ordered_context(space);
  accumulator_.add(context, table_->pairs(context), space.pools.adjacent_pairs);
  table_.reset();
}

void drop_adjacent_pairs(const Workspace& space) {
  space.pools.adjacent_pairs = StoredPool(PoolKind::adjacent_pairs);
  space.metadata.rules.adjacent = false;
  space.notice(fmt::format(
      "dropped the adjacent pairs, as some pairs came without them; the defaults are now planar "
      "parses and k-means. To keep them, count all the text with {}",
      say::option("adjacent", true)));
}

}  // namespace sheaf
