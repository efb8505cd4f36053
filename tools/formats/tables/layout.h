#pragma once

#include "formats/input.h"
#include "formats/tables/cells.h"

namespace sheaf::formats {

// How a file lays out a table.
struct Layout {
  static constexpr std::size_t kAbsent = std::size_t(-1);

  Table table = Table::pairs;
  char separator = '\t';
  std::vector<std::string> header{};  // Empty if there is none.
  std::size_t width = 0;              // The most cells that a row may have.
  std::array<std::size_t, 4> positions = {kAbsent, kAbsent, kAbsent, kAbsent};  // By column.
  std::size_t title_lines = 0;
};

// Consumes all that comes before the first record. Returns nothing for a file that is blank, and
// rejects one that is no table, or could be several.
std::optional<Layout> read_layout(Input& input, std::optional<Table> wanted);

}  // namespace sheaf::formats
