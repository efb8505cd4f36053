// How words, disjuncts and numbers are spelled in the cells of a table.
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

// The whole of `text` as a number with a decimal point.
std::optional<double> to_double(std::string_view text);

// Reads the numbers of one file, which may have decimal commas.
class NumberReader {
 public:
  // Semicolons separate cells where the comma is the decimal mark, and there 1.234 may be 1234.
  explicit NumberReader(char separator) : point_is_usual_(separator != ';') {}

  static bool is_number(std::string_view cell);

  double count(std::string_view cell);

  // kNoMi for an empty cell, or for what R and pandas write in one.
  double mi(std::string_view cell);

 private:
  double read(std::string_view cell, bool may_be_thousands);

  bool point_is_usual_;
  char mark_ = 0;  // The decimal mark, once a number has shown it.
};

}  // namespace sheaf::formats
