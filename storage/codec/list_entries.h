// Words and disjuncts as entries of their lists. The decoders throw ErrorCode::damaged.
#pragma once

#include <numeric>

#include "base/fail.h"
#include "base/packed_disjuncts.h"
#include "storage/codec/columns.h"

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

// Appends a page's entries from `first` up to `last`.
inline void append_disjuncts(const Entries& page, std::size_t first, std::size_t last,
                             PackedDisjuncts& to) {
  constexpr std::size_t kCell = sizeof(std::uint32_t);
  const std::size_t before = to.cells.size();
  std::size_t end = before;
  for (const std::uint64_t bytes : std::span(page.lengths).subspan(first, last - first)) {
    if (bytes == 0 || bytes % kCell != 0) fail(ErrorCode::damaged, "a disjunct is malformed");
    to.starts.push_back(static_cast<std::uint32_t>(end += bytes / kCell));
  }
  to.cells.resize(end);
  const std::size_t start = std::reduce(page.lengths.data(), page.lengths.data() + first);
  page.bytes.copy(reinterpret_cast<char*>(to.cells.data() + before), (end - before) * kCell, start);
}

}  // namespace sheaf::storage
