#include "engine/stages/read/chunk_table.h"

#include <algorithm>
#include <cassert>

#include "gpu/primitives.h"
#include "kernels/read.cl.h"

namespace sheaf {
namespace {

gpu::Buffer<std::uint32_t> find_chunks(gpu::Device& device, const gpu::Buffer<std::uint8_t>& text) {
  const auto flags = device.allocate<std::uint8_t>(text.size(), kReadingText);
  kernels::read::flag_chunks(device, text.size(), text, flags);
  return gpu::select(device, flags);
}

}  // namespace

ChunkTable::Limits ChunkTable::Limits::of(const gpu::Device& device) {
  const std::size_t cells =
      std::min({device.budget() / 128, device.largest_buffer() / 16, std::size_t{1} << 26});
  return {static_cast<std::uint32_t>(std::bit_width(cells / 8 | 1)), cells};
}

BatchCodes ChunkTable::encode(const BatchText& text) {
  assert(text.size() < 1U << 31);  // A slot has a position and a flag.
  const auto bytes =
      device_.upload_from(std::bind_front(&BatchText::copy, &text), text.size(), kReadingText);
  const auto starts = find_chunks(device_, bytes);
  const std::size_t chunks = starts.size();
  make_room(chunks);

  const auto found = device_.allocate<std::uint32_t>(chunks, kReadingText);
  const auto is_new = device_.allocate<std::uint8_t>(chunks, kReadingText);
  kernels::read::look_up_chunks(device_, chunks, bytes, starts, cells_, slots_, slot_bits_,
                                limits_.hash_mask, found, is_new);
  const auto new_chunks = gpu::select(device_, is_new);
  const auto positions = device_.download(gpu::gather(device_, starts, new_chunks, kReadingText));
  ChunkRecords records = [&] {
    gpu::Profiler::Step step(device_.profiler(), "new chunks");
    ChunkRecords coded = coder_.records_of(text, positions);
    step.set_bytes(coded.bytes);
    return coded;
  }();
  kernels::read::enter_chunks(device_, new_chunks.size(), new_chunks, store(records), slots_,
                              found);

  const auto places = device_.zeros<std::uint32_t>(chunks + 1, kReadingText);
  kernels::read::count_codes(device_, chunks, slots_, cells_, found, places);
  gpu::exclusive_scan(device_, places);
  const std::size_t blocks = text.blocks().size();
  BatchCodes batch{device_.allocate<text::Code>(device_.read(places, chunks), kReadingText),
                   device_.allocate<std::uint32_t>(blocks, kReadingText),
                   records.failure ? records.failed_block : blocks, records.failure};
  kernels::read::find_block_ends(device_, blocks, device_.upload(text.nuls(), kReadingText), starts,
                                 chunks, places, batch.block_ends);
  kernels::read::write_codes(device_, chunks, found, cells_, places, batch.codes);
  return batch;
}

// The slots are at most half full, even if every chunk is new, until they reach their limit. Small
// inputs thus get a small table.
void ChunkTable::make_room(std::size_t chunks) {
  const auto needed = static_cast<std::uint32_t>(std::bit_width(2 * (records_ + chunks)));
  const bool can_grow = slot_bits_ < std::min(needed, limits_.slot_bits);
  const bool is_full = 2 * records_ > slots_.size() || used_cells_ > limits_.cells;
  if (!can_grow && !is_full) return;

  slot_bits_ = std::min(std::max(slot_bits_, needed + 3), limits_.slot_bits);
  slots_ = {};
  slots_ = device_.zeros<std::uint32_t>(std::size_t{1} << slot_bits_, kReadingText);
  used_cells_ = 0;
  ChunkRecords fixed;
  for (const text::Code code : {text::kLineBreak, text::kBlockEnd}) fixed.add({}, {&code, 1});
  assert(fixed.starts[0] == kernels::kLineBreakRecord &&
         fixed.starts[1] == kernels::kBlockEndRecord);
  store(fixed);
  records_ = 0;
}

gpu::Buffer<std::uint32_t> ChunkTable::store(ChunkRecords& records) {
  const std::size_t needed = used_cells_ + records.cells.size();
  if (needed > cells_.size()) {
    cells_ =
        device_.extend(cells_, std::max(needed, std::min(4 * needed, limits_.cells)), kReadingText);
  }
  device_.write<std::uint32_t>(cells_, used_cells_, records.cells);
  for (std::uint32_t& start : records.starts) start += used_cells_;
  used_cells_ = needed;
  records_ += records.starts.size();
  token_limit_ = std::max(token_limit_, records.token_limit);
  return device_.upload(records.starts, kReadingText);
}

}  // namespace sheaf
