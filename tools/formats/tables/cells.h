// How words and disjuncts are spelled in the cells of a table.
#pragma once

#include <array>

#include "formats/formats.h"
#include "formats/sink.h"

namespace sheaf::formats {

// The first `keys` columns say which record a row is, and the next holds its count or weight.
struct Columns {
  std::array<std::string_view, 4> names;
  std::size_t size;
  std::size_t keys;
  std::size_t required;  // On import.
};

constexpr Columns columns_of(Table table) {
  constexpr std::array<Columns, 4> kColumns = {{
      {{"word", "count", "left_sum", "right_sum"}, 4, 1, 2},
      {{"left", "right", "count", "mi"}, 4, 2, 3},
      {{"word", "disjunct", "count"}, 3, 2, 3},
      {{"word", "class", "weight"}, 3, 2, 2},
  }};
  return kColumns[std::size_t(table)];
}

// Puts an apostrophe before text that a spreadsheet would run as a formula, and before text that
// would read as such a guarded one.
std::string guard_formula(std::string text);
std::string_view unguard_formula(std::string_view cell);

// Each word's label, as it stands in a connector: a space or backslash gets a backslash.
std::vector<std::string> connector_labels(std::span<const Word> words);

// `the- sat+`, or `#` and the hash.
std::string disjunct_text(const Disjunct& disjunct, std::span<const std::string> labels);
Disjunct parse_disjunct(std::string_view text, Sink& sink);

WordId intern_label(std::string_view label, Sink& sink);

}  // namespace sheaf::formats
