// Rows and fields by RFC 4180, with any separator: the one reader of CSV and TSV.
#pragma once

#include <forward_list>
#include <span>
#include <vector>

#include "base/text_window.h"

namespace sheaf {

using CsvRow = std::span<const std::string_view>;

// How a file writes the character ".
enum class Quoting : std::uint8_t {
  doubled,      // "a ""b""", by RFC 4180.
  backslashed,  // "a \"b\"", as R's write.table does.
  none          // It is a letter like any other, as for `uniq -c` and most scripts.
};

// Appends `text` as one field, in quotes if it needs them.
void append_csv_field(std::string& row, std::string_view text, char separator);

// Splits rows where they lie: a parser that copies each field would take a third of an import.
// Blanks around a field do not count, nor do empty fields at the end of a row. Where spaces
// separate, a run of blanks is one separator.
class CsvSplitter {
 public:
  explicit CsvSplitter(char separator, Quoting quoting = Quoting::doubled)
      : separator_(separator), quoting_(quoting) {}

  // Splits the row that starts `text`, and returns its size with its line end, or 0 if it may go on
  // in further text. Rejects a stray quote, which would swallow the rows after it.
  std::size_t split(std::string_view text, bool ends_file);

  // Valid until the next split. Its fields last as long as the text, and until release().
  CsvRow row() const { return fields_; }

  Quoting quoting() const { return quoting_; }

  // Frees the quoted fields of all rows so far.
  void release() { unquoted_.clear(); }

  // Whether a quoted field of the row holds the separator or a line end.
  bool quotes_hide_structure() const { return hides_structure_; }

  // Whether spaces before one of the row's fields could also stand for an empty field.
  bool has_gap() const { return first_gap_ < fields_.size(); }

 private:
  bool is_separator(char c) const;
  bool is_padding(char c) const;
  void skip_padding(std::string_view& text) const;
  std::string_view take_bare(std::string_view& text) const;
  std::optional<std::string_view> take_quoted(std::string_view& text);

  char separator_;
  Quoting quoting_;
  char bare_stop_ = quoting_ == Quoting::none ? separator_ : '"';
  char other_separator_ = separator_ == ' ' ? '\t' : separator_;
  bool hides_structure_ = false;
  std::vector<std::string_view> fields_;
  std::size_t first_gap_ = 0;
  std::forward_list<std::string> unquoted_;
};

// Reads the rest of an input, without its empty rows, in memory that does not grow with it.
class CsvReader {
 public:
  CsvReader(TextWindow& input, char separator, Quoting quoting = Quoting::doubled)
      : input_(input), splitter_(separator, quoting) {}

  // Empty at the end. The row stays at the start of the input's window until the next call.
  CsvRow next();

 private:
  TextWindow& input_;
  CsvSplitter splitter_;
  std::size_t row_size_ = 0;
};

// The first row of `text`, or nothing if it is malformed.
std::vector<std::string> first_csv_row(std::string_view text, char separator,
                                       Quoting quoting = Quoting::doubled);

// A header's cell in lower case and without blanks, `_`, `-`, `.` or `#`: `Word 1` is word1.
std::string plain_heading(std::string_view cell);

}  // namespace sheaf
