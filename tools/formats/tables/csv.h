// Rows and fields by RFC 4180, with any separator.
#pragma once

#include <forward_list>
#include <span>
#include <vector>

#include "formats/input.h"

namespace sheaf::formats {

using Row = std::span<const std::string_view>;

// Appends `text` as one field, in quotes if it needs them.
void append_field(std::string& row, std::string_view text, char separator);

// Splits rows where they lie: a parser that copies each field would take a third of an import.
// Blanks around a field do not count, nor do empty fields at the end of a row. Where spaces
// separate, a run of them is one separator.
class RowSplitter {
 public:
  explicit RowSplitter(char separator) : separator_(separator) {}

  // Splits the row that starts `text`, and returns its size with its line end, or 0 if it may go on
  // in further text. Rejects a stray quote, which would swallow the rows after it.
  std::size_t split(std::string_view text, bool ends_file);

  // Valid until the next split. Its fields last as long as the text and this splitter.
  Row row() const { return fields_; }

  // Whether spaces before one of the row's fields could also stand for an empty field.
  bool has_gap() const { return first_gap_ < fields_.size(); }

 private:
  bool is_padding(char c) const;
  void skip_padding(std::string_view& text) const;
  std::string_view take_bare(std::string_view& text) const;
  std::optional<std::string_view> take_quoted(std::string_view& text);

  char separator_;
  std::vector<std::string_view> fields_;
  std::size_t first_gap_ = 0;
  std::forward_list<std::string> unquoted_;
};

// Reads the rest of an input, without its empty rows.
class CsvReader {
 public:
  CsvReader(Input& input, char separator) : input_(input), splitter_(separator) {}

  // Empty at the end. The row stays at the start of the input's window until the next call.
  Row next();

 private:
  Input& input_;
  RowSplitter splitter_;
  std::size_t row_size_ = 0;
};

// The first row of `text`, or nothing if it is malformed.
std::vector<std::string> first_row(std::string_view text, char separator);

}  // namespace sheaf::formats
