#include "engine/state/vocabulary.h"

#include <xxhash.h>

#include <algorithm>
#include <bit>
#include <utility>

#include "base/fail.h"
#include "storage/word_text.h"

namespace sheaf {
namespace {

std::uint32_t hash_word(std::string_view text) { return XXH3_64bits(text.data(), text.size()); }

void check_word_text(std::string_view text) {
  if (text.empty() || text.size() > kMaxWordBytes) {
    fail(ErrorCode::invalid_argument, "a word has {} bytes, but must have 1 to {}", text.size(),
         kMaxWordBytes);
  }
  if (!storage::is_word_text(text)) {
    fail(ErrorCode::invalid_argument, "a word is not text: pass UTF-8 without NUL bytes");
  }
}

}  // namespace

Vocabulary::Vocabulary(std::vector<storage::WordEntry> entries) : entries_(std::move(entries)) {
  grow_index();
  index_all();
}

WordId Vocabulary::find(std::string_view text, bool is_class) const {
  return slots_[slot_of(text, is_class, hash_word(text))].id;
}

WordId Vocabulary::intern(std::string_view text, bool is_class) {
  const std::uint32_t hash = hash_word(text);
  const std::size_t slot = slot_of(text, is_class, hash);
  if (slots_[slot].id != kNoWord) return slots_[slot].id;

  check_word_text(text);
  if (size() == kMaxVocabulary) {
    fail(ErrorCode::invalid_argument, "a store holds at most {} words", kMaxVocabulary);
  }
  const WordId id{static_cast<std::uint32_t>(size())};
  entries_.push_back({std::string(text), is_class});
  slots_[slot] = {id, hash};
  class_count_ += is_class ? 1 : 0;
  if (2 * size() > slots_.size()) grow_index();
  return id;
}

void Vocabulary::truncate(std::size_t size) noexcept {
  if (size >= entries_.size()) return;
  entries_.erase(entries_.begin() + size, entries_.end());
  std::ranges::fill(slots_, Slot{});
  index_all();
}

std::size_t Vocabulary::slot_of(std::string_view text, bool is_class, std::uint32_t hash) const {
  const std::size_t mask = slots_.size() - 1;
  std::size_t slot = hash & mask;
  for (; slots_[slot].id != kNoWord; slot = (slot + 1) & mask) {
    if (slots_[slot].hash != hash) continue;
    const storage::WordEntry& entry = (*this)[slots_[slot].id];
    if (entry.is_class == is_class && entry.text == text) break;
  }
  return slot;
}

void Vocabulary::place(Slot slot) {
  const std::size_t mask = slots_.size() - 1;
  std::size_t at = slot.hash & mask;
  while (slots_[at].id != kNoWord) at = (at + 1) & mask;
  slots_[at] = slot;
}

void Vocabulary::grow_index() {
  for (const Slot slot : std::exchange(slots_, std::vector<Slot>(std::bit_ceil(2 * size() + 64)))) {
    if (slot.id != kNoWord) place(slot);
  }
}

void Vocabulary::index_all() {
  class_count_ = 0;
  for (std::uint32_t id = 0; id < size(); ++id) {
    place({WordId{id}, hash_word(entries_[id].text)});
    class_count_ += entries_[id].is_class ? 1 : 0;
  }
}

}  // namespace sheaf
