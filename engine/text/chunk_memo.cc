#include "engine/text/chunk_memo.h"

#include <utility>

namespace sheaf::text {
namespace {

constexpr std::size_t kMostSlots = 1 << 20;
constexpr std::size_t kMostTextBytes = 8 << 20;
constexpr std::size_t kTextPadding = 16;

}  // namespace

void ChunkMemo::add(const Key& key, std::span<const std::uint32_t> values) {
  if (2 * used_ == kMostSlots || texts_.size() > kMostTextBytes) clear(slots_.size());
  if (2 * used_ == slots_.size()) grow();
  const std::size_t text_at = texts_.size() - kTextPadding;
  const std::size_t values_at = values_.size() - kReadableValues;
  texts_.insert(text_at, key.chunk);
  values_.insert(values_.begin() + values_at, values.begin(), values.end());
  place(key, {key.low, key.high, static_cast<std::uint32_t>(key.chunk.size()),
              static_cast<std::uint32_t>(text_at), static_cast<std::uint32_t>(values_at),
              static_cast<std::uint32_t>(values.size())});
  ++used_;
}

void ChunkMemo::place(const Key& key, const Slot& slot) {
  std::size_t i = first_slot(key);
  while (slots_[i].size != 0) i = (i + 1) & mask_;
  slots_[i] = slot;
}

void ChunkMemo::clear(std::size_t slots) {
  slots_.assign(slots, {});
  mask_ = slots - 1;
  shift_ = std::countl_zero(mask_);
  used_ = 0;
  texts_.assign(kTextPadding, ' ');
  values_.assign(kReadableValues, 0);
}

void ChunkMemo::grow() {
  const std::vector<Slot> old = std::exchange(slots_, std::vector<Slot>(4 * slots_.size()));
  mask_ = slots_.size() - 1;
  shift_ = std::countl_zero(mask_);
  for (const Slot& slot : old) {
    if (slot.size != 0) place(Key(text_of(slot)), slot);
  }
}

}  // namespace sheaf::text
