// Interning disjuncts. A batch gets its ids in three steps:
//
// 1. Equal rows of the batch meet in a hash table, and the first of them stands for all.
// 2. Each chunk of the pool is asked for those first rows, through a hash index of its own.
// 3. The rows that no chunk has get the next ids, and become a new chunk.
//
// A hash only finds candidates. Their cells decide.

#include "engine/pools/disjunct_pool.h"

#include <algorithm>

#include "gpu/primitives.h"
#include "kernels/disjuncts.cl.h"

namespace sheaf {
namespace {

using Chunk = DisjunctPool::Chunk;
using Numbers = gpu::Buffer<std::uint32_t>;

constexpr const char* kDisjunctPool = "disjuncts";
constexpr const char* kMatching = "matching disjuncts";
constexpr std::uint8_t kNoneByte = 0xFF;  // Of SHEAF_NONE.

// Of a chunk or a batch, unless one disjunct alone has more.
std::size_t most_cells(const gpu::Device& device) {
  return std::clamp<std::size_t>(device.budget() / 128, 256, 1 << 25);
}

// Uploads one batch after another, and gives each to `visit` with the index of its first row.
template <class Visit>
void upload_batches(gpu::Device& device, const PackedDisjuncts& disjuncts, const Visit& visit) {
  for (auto first = disjuncts.starts.begin(), end = disjuncts.starts.end(); first + 1 != end;) {
    const auto last = std::upper_bound(first + 2, end, *first + most_cells(device)) - 1;
    std::vector<std::uint32_t> starts(first, last + 1);
    for (std::uint32_t& start : starts) start -= *first;
    const auto cells = std::span(disjuncts.cells).subspan(*first, starts.back());
    visit(
        DeviceDisjuncts{device.upload(starts, kDisjunctPool), device.upload(cells, kDisjunctPool)},
        first - disjuncts.starts.begin());
    first = last;
  }
}

Numbers filled_with_none(gpu::Device& device, std::size_t size) {
  auto numbers = device.allocate<std::uint32_t>(size, kMatching);
  device.fill_bytes(numbers, kNoneByte);
  return numbers;
}

DeviceDisjuncts gather(gpu::Device& device, const DeviceDisjuncts& from, const Numbers& rows) {
  const auto starts = device.zeros<std::uint32_t>(rows.size() + 1, kDisjunctPool);
  kernels::disjuncts::measure_listed(device, rows.size(), rows, from.starts, starts);
  gpu::exclusive_scan(device, starts);
  const auto cells =
      device.allocate<std::uint32_t>(device.read(starts, rows.size()), kDisjunctPool);
  kernels::disjuncts::copy_listed(device, rows.size(), rows, from.starts, from.cells, starts,
                                  cells);
  return {starts, cells};
}

// For each row, the first that is equal to it. Sets `ids` to kNoDisjunct at those first rows alone.
Numbers first_equals(gpu::Device& device, const DeviceDisjuncts& batch, const Numbers& ids) {
  const auto table = filled_with_none(device, 2 * batch.size());
  auto firsts = device.allocate<std::uint32_t>(batch.size(), kMatching);
  kernels::disjuncts::meet_equals(device, batch.size(), batch.starts, batch.cells, table,
                                  table.size(), firsts);
  kernels::disjuncts::name_firsts(device, batch.size(), table, firsts, ids);
  return firsts;
}

Numbers rows_without_id(gpu::Device& device, const Numbers& ids) {
  const auto flags = device.allocate<std::uint8_t>(ids.size(), kMatching);
  kernels::disjuncts::flag_new(device, ids.size(), ids, flags);
  return gpu::select(device, flags);
}

gpu::Column<std::uint32_t> build_index(gpu::Device& device, const Chunk& chunk) {
  const auto index = device.zeros<std::uint32_t>(2 * chunk.size(), kDisjunctPool);
  kernels::disjuncts::build_index(device, chunk.size(), chunk.starts, chunk.cells, index,
                                  index.size());
  return gpu::Column(index);
}

Chunk join(gpu::Device& device, const Chunk& a, const Chunk& b) {
  const auto starts = device.allocate<std::uint32_t>(a.size() + b.size() + 1, kDisjunctPool);
  device.copy(a.starts.load(), 0, starts, 0, a.size());
  kernels::disjuncts::shift_starts(device, b.starts.size(), b.starts, a.cells.size(), a.size(),
                                   starts);
  const auto cells = device.allocate<std::uint32_t>(a.cells.size() + b.cells.size(), kDisjunctPool);
  device.copy(a.cells.load(), 0, cells, 0, a.cells.size());
  device.copy(b.cells.load(), 0, cells, a.cells.size(), b.cells.size());
  return {a.first_id, gpu::Column(starts), gpu::Column(cells)};
}

}  // namespace

void DisjunctPool::append(gpu::Device& device, const PackedDisjuncts& disjuncts) {
  std::vector<Chunk> added;
  upload_batches(device, disjuncts, [&](const DeviceDisjuncts& batch, std::size_t first) {
    added.push_back(
        {gpu::u32(size() + first), gpu::Column(batch.starts), gpu::Column(batch.cells)});
  });
  chunks_.insert(chunks_.end(), added.begin(), added.end());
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

std::vector<Disjunct> DisjunctPool::unpack(gpu::Device& device,
                                           std::span<const DisjunctId> ids) const {
  std::vector<Key> asked(ids.size());  // An id, and its place in the answer.
  for (std::size_t i = 0; i < ids.size(); ++i) {
    asked[i] = make_key(index_of(ids[i]), gpu::u32(i));
  }
  std::ranges::sort(asked);

  std::vector<Disjunct> disjuncts(ids.size());
  auto first = asked.begin();
  for (const Chunk& chunk : chunks_) {
    const auto last =
        std::lower_bound(first, asked.end(), make_key(chunk.first_id + chunk.size(), 0));
    if (first == last) continue;
    // Each row once, so that the copy is no larger than the chunk.
    std::vector<std::uint32_t> rows;
    for (auto at = first; at != last; ++at) rows.push_back(high_of(*at) - chunk.first_id);
    rows.erase(std::unique(rows.begin(), rows.end()), rows.end());

    const DeviceDisjuncts found = gather(device, chunk.load(), device.upload(rows, "reading"));
    const PackedDisjuncts packed{device.download(found.starts), device.download(found.cells)};
    for (std::size_t i = 0; first != last; ++first) {
      if (rows[i] != high_of(*first) - chunk.first_id) ++i;
      disjuncts[low_of(*first)] = packed.unpack(i);
    }
  }
  return disjuncts;
}

std::vector<DisjunctId> DisjunctPool::find(gpu::Device& device, const PackedDisjuncts& disjuncts) {
  std::vector<DisjunctId> ids(disjuncts.size());
  upload_batches(device, disjuncts, [&](const DeviceDisjuncts& batch, std::size_t first) {
    const auto found = filled_with_none(device, batch.size());
    look_up(device, batch, found);
    device.read(found.as<DisjunctId>(), 0, std::span(ids).subspan(first, batch.size()));
  });
  return ids;
}

std::vector<DisjunctId> DisjunctPool::intern(gpu::Device& device,
                                             const PackedDisjuncts& disjuncts) {
  std::vector<DisjunctId> ids(disjuncts.size());
  DisjunctPool next = *this;
  upload_batches(device, disjuncts, [&](const DeviceDisjuncts& batch, std::size_t first) {
    device.read(next.intern(device, batch).as<DisjunctId>(), 0,
                std::span(ids).subspan(first, batch.size()));
  });
  *this = std::move(next);
  return ids;
}

Numbers DisjunctPool::intern(gpu::Device& device, const DeviceDisjuncts& batch) {
  const auto ids_of_firsts = device.allocate<std::uint32_t>(batch.size(), kMatching);
  const auto firsts = first_equals(device, batch, ids_of_firsts);
  look_up(device, batch, ids_of_firsts);

  const auto added = rows_without_id(device, ids_of_firsts);
  std::ignore = gpu::u32(size() + added.size());  // Throws if the ids run out.
  kernels::disjuncts::number_listed(device, added.size(), added, size(), ids_of_firsts);
  auto ids = gpu::gather(device, ids_of_firsts, firsts, kMatching);
  if (!added.empty()) add_chunk(device, gather(device, batch, added));
  return ids;
}

void DisjunctPool::look_up(gpu::Device& device, const DeviceDisjuncts& batch, const Numbers& ids) {
  for (Chunk& chunk : chunks_) {
    if (chunk.index.empty()) chunk.index = build_index(device, chunk);
    kernels::disjuncts::find_in_chunk(device, batch.size(), batch.starts, batch.cells,
                                      chunk.first_id, chunk.size(), chunk.starts, chunk.cells,
                                      chunk.index, chunk.index.size(), ids);
  }
}

void DisjunctPool::add_chunk(gpu::Device& device, const DeviceDisjuncts& disjuncts) {
  Chunk last{gpu::u32(size()), gpu::Column(disjuncts.starts), gpu::Column(disjuncts.cells)};
  std::size_t kept = chunks_.size();
  for (; kept > 0; --kept) {
    const std::size_t before = chunks_[kept - 1].cells.size();
    if (before > 2 * last.cells.size() || before + last.cells.size() > most_cells(device)) break;
    last = join(device, chunks_[kept - 1], last);
  }
  chunks_.resize(kept + 1);
  chunks_.back() = std::move(last);
}

}  // namespace sheaf
