#pragma once

#include "engine/stages/read/chunk_coder.h"
#include "gpu/device.h"

namespace sheaf {

inline constexpr const char* kReadingText = "reading text";

// The codes of a batch's blocks, with text::kBlockEnd after those of each.
struct BatchCodes {
  gpu::Buffer<text::Code> codes;
  gpu::Buffer<std::uint32_t> block_ends;  // In `codes`.

  // The codes of the first so many blocks are good. The next is bad input, for this reason.
  std::size_t good_blocks = 0;
  std::exception_ptr failure{};
};

// The chunks that a reading has met, with their codes, on the device. A hash finds a chunk, and its
// full text identifies it. Memory is bounded: a table that is full forgets all.
class ChunkTable {
 public:
  struct Limits {
    // An eighth of the budget at most.
    static Limits of(const gpu::Device& device);

    std::uint32_t slot_bits = 1;
    std::size_t cells = 0;                 // Of records, to which one batch may add.
    std::uint64_t hash_mask = UINT64_MAX;  // Tests force collisions with this.
  };

  ChunkTable(gpu::Device& device, ChunkCoder coder, const Limits& limits)
      : device_(device), coder_(std::move(coder)), limits_(limits) {}

  // After a failure of either kind, the table is of no more use.
  BatchCodes encode(const BatchText& text);

  // Above every token so far.
  text::Token token_limit() const { return token_limit_; }

 private:
  void make_room(std::size_t chunks);
  // Returns where each record now is.
  gpu::Buffer<std::uint32_t> store(ChunkRecords& records);

  gpu::Device& device_;
  ChunkCoder coder_;
  Limits limits_;
  text::Token token_limit_ = 0;

  std::uint32_t slot_bits_ = 0;
  gpu::Buffer<std::uint32_t> slots_;  // Open addressing. kernels/read.cl says what a slot holds.
  gpu::Buffer<std::uint32_t> cells_;
  std::size_t used_cells_ = 0;
  std::size_t records_ = 0;
};

}  // namespace sheaf
