#include "cli/table.h"

#include <algorithm>
#include <utility>

#include "cli/text.h"

namespace sheaf::cli {

void Table::add(std::vector<std::string> cells) {
  for (std::string& cell : cells) cell = printable(cell);
  rows_.push_back(std::move(cells));
}

std::string Table::text(std::string_view indent) const {
  std::vector<std::size_t> widths(alignment_.size());
  for (const auto& row : rows_) {
    for (std::size_t i = 0; i < row.size(); ++i)
      widths[i] = std::max(widths[i], columns_of(row[i]));
  }
  std::string text;
  for (const auto& row : rows_) {
    text += indent;
    std::size_t owed = 0;  // Spaces, written only once something follows them.
    for (std::size_t i = 0; i < row.size(); ++i) {
      const std::size_t slack = widths[i] - columns_of(row[i]);
      const std::size_t before = alignment_[i] == 'r' ? slack : 0;
      owed += before;
      if (!row[i].empty()) text.append(std::exchange(owed, 0), ' ') += row[i];
      owed += slack - before + 2;
    }
    text += '\n';
  }
  return text;
}

}  // namespace sheaf::cli
