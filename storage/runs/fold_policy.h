// When runs are folded into one. Each commit lays a run over a collection, and each read merges
// them all, so they must not pile up; but a fold writes its records again. In order:
//
// 1. All are folded when a table's changes outnumber its oldest run, which bounds the dead records.
// 2. The newest are folded when there are eight or more of about one size.
// 3. Beyond kMostRuns, the smallest neighbours are folded.
#pragma once

#include <optional>

#include "storage/runs/run.h"

namespace sheaf::storage {

// A collection never keeps more, which bounds the cost of a read and the size of a commit record.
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
