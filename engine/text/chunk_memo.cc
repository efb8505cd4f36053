#include "engine/text/chunk_memo.h"

#include <algorithm>
#include <utility>

namespace sheaf::text {
namespace {

constexpr std::size_t kLongestChunk = 64;
constexpr std::size_t kMostSlots = 1 << 20;
constexpr std::size_t kMostTextBytes = 8 << 20;

}  // namespace

void ChunkMemo::remember(const Key& key, std::span<const std::uint32_t> values) {
  if (key.chunk.size() > kLongestChunk) return;
  if (2 * used_ == kMostSlots || texts_.size() > kMostTextBytes) clear(slots_.size());
  if (2 * used_ == slots_.size()) grow();
  Slot slot{key.low, key.high, static_cast<std::uint16_t>(key.chunk.size()),
            static_cast<std::uint16_t>(values.size())};
  if (slot.holds_all()) {
    std::ranges::copy(values, slot.values.begin());
  } else {
    slot.values[0] = texts_.size() - kPadding;
    slot.values[1] = values_.size();
    texts_.insert(slot.values[0], key.chunk);
    values_.insert(values_.end(), values.begin(), values.end());
  }
  place(key.hash, slot);
  ++used_;
}

void ChunkMemo::place(std::uint64_t hash, const Slot& slot) {
  std::size_t i = hash >> shift_;
  while (slots_[i].size != 0) i = (i + 1) & mask_;
  slots_[i] = slot;
}

std::vector<ChunkMemo::Slot> ChunkMemo::replace_slots(std::size_t count) {
  mask_ = count - 1;
  shift_ = std::countl_zero(mask_);
  return std::exchange(slots_, std::vector<Slot>(count));
}

void ChunkMemo::clear(std::size_t slots) {
  replace_slots(slots);
  used_ = 0;
  texts_.assign(kPadding, ' ');
  values_.clear();
}

void ChunkMemo::grow() {
  for (const Slot& slot : replace_slots(4 * slots_.size())) {
    if (slot.size == 0) continue;
    place(slot.holds_all() ? mix(mix(slot.low) ^ slot.high) : Key(text_of(slot)).hash, slot);
  }
}

}  // namespace sheaf::text
