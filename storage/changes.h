// What differs between two generations, found without reading what they share.
//
// A run never changes, and its root's checksum stands for all its pages. So where both generations
// begin a table or list with the same runs, only the later runs of either can make a difference.
// Those are the ones that the writer has written or folded in between.
#pragma once

#include "storage/generation.h"

namespace sheaf::storage {

// How many runs both begin with.
std::size_t shared_runs(std::span<const Run> before, std::span<const Run> after);

bool differs(const Generation& before, const Generation& after, Table table);

// In order, every key whose record may differ in one of the tables. Empty if the runs to read hold
// more than `most` records.
std::optional<std::vector<Key>> changed_keys(const Generation& before, const Generation& after,
                                             std::initializer_list<Table> tables, std::size_t most);

// So many entries at the start of the list are the same.
std::size_t shared_entries(const Generation& before, const Generation& after, List list);

}  // namespace sheaf::storage
