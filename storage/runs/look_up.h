// Questions that a few pages of a table can answer. Both read those pages on all cores.
#pragma once

#include "storage/runs/page_reader.h"

namespace sheaf::storage {

// One value for each key, or kAbsent.
std::vector<double> look_up(const PageReader& pages, std::span<const Run> table,
                            std::span<const Key> keys);

// The records that have `id` as either half of their key, in key order. Only rows up to `last_row`
// are searched.
//
// A row lies together, but a column has a place in every row. The index rules out the pages that
// lie within one row and beside that place, which is much of a table of text, whose common words
// have long rows. Each other page is decoded and sifted by itself, so nothing large is merged.
Records row_and_column(const PageReader& pages, std::span<const Run> table, std::uint32_t id,
                       std::uint32_t last_row);

}  // namespace sheaf::storage
