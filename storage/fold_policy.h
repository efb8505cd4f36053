#pragma once

#include <optional>

#include "storage/run.h"

namespace sheaf::storage {

// A shelf never keeps more, which bounds the cost of a read and the size of a commit record.
inline constexpr std::size_t kMostRuns = 24;

// Neighbouring runs that are to become one.
struct Fold {
  std::size_t first = 0;
  std::size_t count = 0;

  bool operator==(const Fold&) const = default;
};

// Runs are folded with others of their size, so a record is rewritten a logarithmic number of
// times, and the bytes written follow the records changed.
std::optional<Fold> next_fold(std::span<const Run> runs);

}  // namespace sheaf::storage
