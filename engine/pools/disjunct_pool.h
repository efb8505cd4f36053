#pragma once

#include <optional>

#include "base/packed_disjuncts.h"
#include "engine/pools/segment.h"

namespace sheaf {

// A batch on the device, laid out as in PackedDisjuncts.
struct DeviceDisjuncts {
  gpu::Buffer<std::uint32_t> starts;
  gpu::Buffer<std::uint32_t> cells;

  std::size_t size() const { return starts.size() - 1; }
};

// The disjuncts by id, on the device. As with a Pool, a copy is a cheap snapshot, a call that
// throws changes nothing, and a new one replaces what the store holds.
class DisjunctPool {
 public:
  // Consecutive disjuncts, laid out as in PackedDisjuncts.
  struct Chunk {
    std::uint32_t first_id = 0;
    gpu::Column<std::uint32_t> starts{};
    gpu::Column<std::uint32_t> cells{};
    gpu::Column<std::uint32_t> index{};  // A hash table of its rows. Empty until it is needed.

    std::size_t size() const { return starts.size() - 1; }
    DeviceDisjuncts load() const { return {starts.load(), cells.load()}; }
  };

  const std::vector<Chunk>& chunks() const { return chunks_; }
  std::size_t size() const {
    return chunks_.empty() ? 0 : chunks_.back().first_id + chunks_.back().size();
  }

  // Adds disjuncts that are known to be new and distinct, as those of a store are.
  void append(gpu::Device& device, const PackedDisjuncts& disjuncts);

  // Drops the chunks that reach past `most`, and so may leave fewer.
  void truncate(std::size_t most) {
    while (size() > most) chunks_.pop_back();
  }

  // Takes no device memory, so a checkpoint's thread may call it.
  PackedDisjuncts read(std::size_t first, std::size_t count) const;

  std::vector<Disjunct> unpack(gpu::Device& device, std::span<const DisjunctId> ids) const;

  // kNoDisjunct for those that are not there.
  std::vector<DisjunctId> find(gpu::Device& device, const PackedDisjuncts& disjuncts);

  // New ones get the next ids, in order of first appearance.
  std::vector<DisjunctId> intern(gpu::Device& device, const PackedDisjuncts& disjuncts);
  gpu::Buffer<std::uint32_t> intern(gpu::Device& device, const DeviceDisjuncts& batch);

  // How many the store holds too. Empty if those that it holds are void.
  std::optional<std::size_t> saved{};

 private:
  // Fills in the ids that are kNoDisjunct, where it can.
  void look_up(gpu::Device& device, const DeviceDisjuncts& batch,
               const gpu::Buffer<std::uint32_t>& ids);

  // Joins the last chunks while they are of like size, so that a look-up has few to try.
  void add_chunk(gpu::Device& device, const DeviceDisjuncts& disjuncts);

  std::vector<Chunk> chunks_;
};

}  // namespace sheaf
