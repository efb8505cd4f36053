#pragma once

#include <string>
#include <string_view>

namespace sheaf::formats {

// Reads the numbers of one file, which may have decimal commas and thousands separators. Rejects
// one that could mean two things.
class NumberReader {
 public:
  // Semicolons separate cells where the comma is the decimal mark, and there 1.234 may be 1234.
  explicit NumberReader(char separator) : point_is_usual_(separator != ';') {}

  static bool is_number(std::string_view cell);

  double count(std::string_view cell);

  // kNoMi for an empty cell, or for what R and pandas write in one.
  double mi(std::string_view cell);

  // At the end. Rejects a file whose every fraction, such as 1.200, could be thousands.
  void check_decimal_mark() const;

 private:
  double read_ungrouped(std::string_view cell);
  void learn_mark(char mark, std::string_view cell);

  bool point_is_usual_;
  char mark_ = 0;         // The decimal mark, once a number has shown it.
  std::string doubtful_;  // The first count that was read with a mark that none has shown.
};

}  // namespace sheaf::formats
