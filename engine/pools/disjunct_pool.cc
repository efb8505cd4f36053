#include "engine/pools/disjunct_pool.h"

#include <algorithm>

namespace sheaf {

void DisjunctPool::append(gpu::Device& device, const PackedDisjuncts& disjuncts) {
  if (disjuncts.size() == 0) return;
  chunks_.push_back({gpu::u32(size()), gpu::Column(device.upload(disjuncts.starts, "disjuncts")),
                     gpu::Column(device.upload(disjuncts.cells, "disjuncts"))});
}

PackedDisjuncts DisjunctPool::read(std::size_t first, std::size_t count) const {
  PackedDisjuncts packed;
  for (const Chunk& chunk : chunks_) {
    const std::size_t from = std::max<std::size_t>(first, chunk.first_id);
    const std::size_t to = std::min(first + count, chunk.first_id + chunk.size());
    if (from >= to) continue;
    const auto starts = chunk.starts.read(from - chunk.first_id, to - from + 1);
    const std::size_t base = packed.cells.size();
    packed.cells.resize(gpu::u32(base + starts.back() - starts.front()));
    chunk.cells.read(starts.front(), std::span(packed.cells).subspan(base));
    for (std::size_t i = 1; i < starts.size(); ++i) {
      packed.starts.push_back(base + starts[i] - starts.front());
    }
  }
  return packed;
}

}  // namespace sheaf
