// Words and disjuncts as entries of their lists. The decoders throw ErrorCode::damaged.
#pragma once

#include <cstring>

#include "base/fail.h"
#include "base/packed_disjuncts.h"
#include "storage/records.h"

namespace sheaf::storage {

inline constexpr char kWordMark = 'w';
inline constexpr char kClassMark = 'c';

inline std::string entry_of(const WordEntry& word) {
  return (word.is_class ? kClassMark : kWordMark) + word.text;
}

inline WordEntry word_of(std::string_view entry) {
  if (!entry.starts_with(kWordMark) && !entry.starts_with(kClassMark)) {
    fail(ErrorCode::damaged, "an entry of the vocabulary is malformed");
  }
  return {std::string(entry.substr(1)), entry.front() == kClassMark};
}

inline std::string_view entry_of(std::span<const std::uint32_t> cells) {
  return {reinterpret_cast<const char*>(cells.data()), cells.size_bytes()};
}

inline void append_disjunct(std::string_view entry, PackedDisjuncts& to) {
  if (entry.empty() || entry.size() % sizeof(std::uint32_t) != 0) {
    fail(ErrorCode::damaged, "a disjunct is malformed");
  }
  to.cells.resize(to.cells.size() + entry.size() / sizeof(std::uint32_t));
  std::memcpy(&to.cells[to.starts.back()], entry.data(), entry.size());
  to.starts.push_back(static_cast<std::uint32_t>(to.cells.size()));
}

}  // namespace sheaf::storage
