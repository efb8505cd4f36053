#include "engine/state/vocabulary.h"

#include <xxhash.h>

#include <algorithm>
#include <bit>

#include "base/fail.h"
#include "storage/word_text.h"

namespace sheaf {
namespace {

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
}

WordId Vocabulary::find(std::string_view text, bool is_class) const {
  return slots_[slot_of(text, is_class)];
}

WordId Vocabulary::intern(std::string_view text, bool is_class) {
  const std::size_t slot = slot_of(text, is_class);
  if (slots_[slot] != kNoWord) return slots_[slot];

  check_word_text(text);
  if (size() == kMaxVocabulary) {
    fail(ErrorCode::invalid_argument, "a store holds at most {} words", kMaxVocabulary);
  }
  const WordId id{static_cast<std::uint32_t>(size())};
  entries_.push_back({std::string(text), is_class});
  slots_[slot] = id;
  class_count_ += is_class ? 1 : 0;
  if (2 * size() > slots_.size()) grow_index();
  return id;
}

void Vocabulary::truncate(std::size_t size) noexcept {
  if (size >= entries_.size()) return;
  entries_.erase(entries_.begin() + size, entries_.end());
  std::ranges::fill(slots_, kNoWord);
  reindex();
}

std::size_t Vocabulary::slot_of(std::string_view text, bool is_class) const {
  const std::size_t mask = slots_.size() - 1;
  std::size_t slot = XXH3_64bits(text.data(), text.size()) & mask;
  for (; slots_[slot] != kNoWord; slot = (slot + 1) & mask) {
    const storage::WordEntry& entry = (*this)[slots_[slot]];
    if (entry.is_class == is_class && entry.text == text) break;
  }
  return slot;
}

void Vocabulary::grow_index() {
  slots_ = std::vector(std::bit_ceil(3 * size() + 64), kNoWord);
  reindex();
}

void Vocabulary::reindex() {
  class_count_ = 0;
  for (std::uint32_t id = 0; id < size(); ++id) {
    const storage::WordEntry& entry = entries_[id];
    slots_[slot_of(entry.text, entry.is_class)] = WordId{id};
    class_count_ += entry.is_class ? 1 : 0;
  }
}

}  // namespace sheaf
