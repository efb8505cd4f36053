// Rows and fields by RFC 4180, with any separator, through libcsv.
#pragma once

#include <memory>
#include <span>
#include <vector>

#include "formats/input.h"

struct csv_parser;

namespace sheaf::formats {

using Row = std::span<const std::string_view>;

// Appends `text` as one field, in quotes if it needs them.
void append_field(std::string& row, std::string_view text, char separator);

// Reads the rest of an input. Blanks around a field do not count, nor do empty rows and empty
// fields at the end of a row. Where spaces separate, a run of them is one separator.
class CsvReader {
 public:
  CsvReader(Input& input, char separator);
  ~CsvReader();

  // The next row, valid until the next call; empty at the end. Rejects a stray quote.
  Row next();

  // Where the last row, or the rejected one, begins.
  std::string place() const { return input_.place(line_); }

 private:
  struct RowEnd {
    std::size_t fields;  // In this row and those before it.
    std::uint64_t line;
  };

  static void on_field(void* text, std::size_t size, void* self);
  static void on_row(int terminator, void* self);
  bool parse_more();
  void drop_delivered_rows();
  std::size_t start_of_field(std::size_t field) const { return field ? field_ends_[field - 1] : 0; }
  std::size_t first_field_of(std::size_t row) const { return row ? rows_[row - 1].fields : 0; }

  Input& input_;
  char separator_;
  std::unique_ptr<csv_parser> parser_;
  bool ended_ = false;
  bool malformed_ = false;

  // No exception may pass through libcsv, so its callbacks only collect fields, end to end.
  std::string text_;
  std::vector<std::size_t> field_ends_;
  std::vector<RowEnd> rows_;
  std::size_t unfinished_bytes_ = 0;  // Fed since a row last ended.
  std::uint64_t parsed_line_;
  bool after_cr_ = false;

  std::size_t next_row_ = 0;
  std::vector<std::string_view> row_;
  std::uint64_t line_;
};

// The first row of `text`, or nothing if it is malformed.
std::vector<std::string> first_row(std::string_view text, char separator);

}  // namespace sheaf::formats
