#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "storage/records.h"

namespace sheaf {

// Words and classes by id and by text. A hash finds an entry; its full text identifies it.
class Vocabulary {
 public:
  Vocabulary() : Vocabulary(std::vector<storage::WordEntry>{}) {}
  explicit Vocabulary(std::vector<storage::WordEntry> entries);

  std::size_t size() const { return entries_.size(); }
  std::size_t class_count() const { return class_count_; }
  std::span<const storage::WordEntry> entries() const { return entries_; }
  const storage::WordEntry& operator[](WordId id) const { return entries_[index_of(id)]; }

  // kNoWord if there is none.
  WordId find(std::string_view text, bool is_class = false) const;

  // Throws ErrorCode::invalid_argument for a text that cannot be a word.
  WordId intern(std::string_view text, bool is_class = false);

  // Forgets the entries from `size` on.
  void truncate(std::size_t size) noexcept;

 private:
  // With its hash at hand, a probe or a larger index need not fetch the entry.
  struct Slot {
    WordId id = kNoWord;
    std::uint32_t hash = 0;
  };

  std::size_t slot_of(std::string_view text, bool is_class, std::uint32_t hash) const;
  void place(Slot slot);  // Whose entry is in no other.
  void grow_index();
  void index_all();  // Into empty slots.

  std::vector<storage::WordEntry> entries_;
  std::vector<Slot> slots_;  // Open addressing, at most half full.
  std::size_t class_count_ = 0;
};

}  // namespace sheaf
