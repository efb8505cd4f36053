// One column of a table. The header is the first line that names the column, and the separator is
// the one under which it does. Every row must then fit the header, or another cell would be read.

#include <algorithm>
#include <array>
#include <memory>
#include <utility>

#include "base/csv.h"
#include "base/rejection.h"
#include "base/say.h"
#include "base/scan.h"
#include "engine/text/fold.h"
#include "engine/text/records.h"

namespace sheaf::text {
namespace {

constexpr char kNoSeparator = '\0';  // Text has no NUL.
constexpr std::array kSeparators = {kNoSeparator, ',', '\t', ';', '|', ' '};
constexpr std::size_t kMostTitleLines = 5;
constexpr std::size_t kMostHeaderBytes = 1 << 16;
constexpr std::size_t kQuotingSampleBytes = 1 << 20;

struct Header {
  char separator = ',';
  std::vector<std::string> cells{};
  std::size_t column = 0;
  bool is_quoted = false;  // Then so is every string below it.
};

std::vector<std::string> headings_of(std::string_view line, char separator) {
  // Only R separates with spaces, and it quotes every heading.
  if (separator == ' ' && !line.starts_with('"')) return {};
  return first_csv_row(line, separator);
}

bool is_whole_number(std::string_view cell) { return !cell.empty() && is_all_digits(cell); }

bool is_blank_row(std::string_view line) {
  return line.find_first_not_of(" \t,;|") == std::string_view::npos;
}

// Of the row that begins the text. The very name comes before one in another letter case.
std::optional<Header> header_with(std::string_view text, const std::string& field) {
  if (field.empty()) return std::nullopt;
  text = text.substr(0, kMostHeaderBytes);
  const auto lower = [](const std::string& name) { return fold_case(name, Case::lower); };
  for (const char separator : kSeparators) {
    std::vector<std::string> cells = headings_of(text, separator);
    auto found = std::ranges::find(cells, field);
    if (found == cells.end()) found = std::ranges::find(cells, lower(field), lower);
    if (found == cells.end()) continue;
    const std::size_t column = found - cells.begin();
    const bool is_quoted =
        take_line(text).find(fmt::format("\"{}\"", *found)) != std::string_view::npos;
    return Header{separator, std::move(cells), column, is_quoted};
  }
  return std::nullopt;
}

// A heading that stands alone may be a title, or have R's row names below it.
std::optional<Header> judge_lone_heading(Header header, std::string_view below) {
  std::string_view next;
  while (is_blank_row(next) && !below.empty()) next = take_line(below);
  const std::optional<Header> wider = header_with(next, header.cells[0]);
  if (wider && wider->cells.size() > 1) return std::nullopt;
  const std::size_t end = next.find('"', 1);
  if (header.is_quoted && next.starts_with('"') && end < next.size() - 1 &&
      is_whole_number(next.substr(1, end - 1)) &&
      std::ranges::count(kSeparators, next[end + 1]) > 0) {
    header.separator = next[end + 1];
  }
  return header;
}

std::vector<std::string> most_headings(std::string_view line) {
  std::vector<std::string> most;
  for (const char separator : kSeparators) {
    std::vector<std::string> cells = headings_of(line, separator);
    if (cells.size() > most.size()) most = std::move(cells);
  }
  return most;
}

// Leaves the window at the header. A title has fewer cells than that, or a blank line after it, or
// spaces after its commas where the header has none.
std::optional<Header> find_header(TextWindow& input, const std::string& field) {
  std::string_view rest = input.peek(kQuotingSampleBytes);
  const auto is_prose = [](std::string_view line) { return line.find(", ") != line.npos; };
  std::vector<std::string> first_cells;
  std::vector<std::string_view> title;
  for (std::size_t titles = 0; !rest.empty() && titles <= kMostTitleLines;) {
    const std::string_view text = rest;
    const std::string_view line = take_line(rest);
    if (is_blank_row(line)) {
      title.clear();
      continue;
    }
    std::optional<Header> header = header_with(text, field);
    if (header && header->cells.size() == 1) header = judge_lone_heading(*header, rest);
    const auto is_title = [&](std::string_view above) {
      return most_headings(above).size() < std::max<std::size_t>(2, header->cells.size()) ||
             (is_prose(above) && !is_prose(line));
    };
    if (header && std::ranges::all_of(title, is_title)) {
      input.consume(input.window().size() - text.size());
      if (std::ranges::count(header->cells, header->cells[header->column]) == 1) return header;
      reject("two columns are called '{}'; rename one", field);
    }
    if (header) {
      reject_absent_field(field, first_cells,
                          ", or leave a blank line under them if they are a title");
    }
    ++titles;
    if (!line.starts_with('#')) title.push_back(line);
    if (first_cells.size() < 2) first_cells = most_headings(line);
  }
  if (input.window().find_first_not_of(" \t,;|\n") == std::string_view::npos) return std::nullopt;
  if (first_cells.empty())
    reject("the table has no header that names the field '{}'; add one", field);
  reject_absent_field(field, first_cells, ", or add a header if those are data");
}

// Many programs write TSV without any quoting.
bool may_be_unquoted(const Header& header) {
  return !header.is_quoted && (header.separator == '\t' || header.cells.size() == 1);
}

// By the first rows. A last quote that is never closed may be a file that was cut short.
Quoting quoting_of(const TextWindow& input, const Header& header) {
  const auto splits = [&](Quoting quoting, bool ends_file) {
    CsvSplitter splitter(header.separator, quoting);
    std::string_view text = input.window();
    try {
      while (const std::size_t size = splitter.split(text, ends_file)) text.remove_prefix(size);
      return true;
    } catch (const Rejection&) {
      return false;
    }
  };
  if (may_be_unquoted(header)) {
    return splits(Quoting::doubled, false) ? Quoting::doubled : Quoting::none;
  }
  const bool is_from_r = header.is_quoted && !splits(Quoting::doubled, input.ended()) &&
                         splits(Quoting::backslashed, input.ended());
  return is_from_r ? Quoting::backslashed : Quoting::doubled;
}

class TableFields {
 public:
  TableFields(TextWindow& input, Header header)
      : input_(input),
        header_(std::move(header)),
        splitter_(header_.separator, quoting_of(input, header_)) {}

  std::optional<std::string_view> next() {
    while (const std::optional<CsvRow> cells = next_row()) {
      // The header comes again where files have been joined.
      if (cells->empty() || (is_header(*cells) && (cells->size() > 1 || rows_ == 0))) continue;
      check_fit(*cells);
      const std::size_t column = header_.column + row_names_;
      return column < cells->size() && !is_missing((*cells)[column]) ? (*cells)[column] : "";
    }
    return std::nullopt;
  }

 private:
  std::size_t width() const { return header_.cells.size(); }
  bool is_header(CsvRow cells) const { return std::ranges::equal(cells, header_.cells); }

  // R would have quoted the word.
  bool is_missing(std::string_view cell) const {
    return header_.is_quoted && cell == "NA" && row_.find("\"NA\"") == std::string_view::npos;
  }

  std::size_t separators_in(std::string_view text) const {
    return std::ranges::count(text, header_.separator);
  }

  // With the empty cells at its end, which a split leaves out.
  std::size_t size_of(CsvRow cells) const {
    const std::size_t last = row_.find_last_not_of(std::string{header_.separator, ' ', '\n'});
    if (row_.substr(0, last + 1).ends_with(std::string{header_.separator, '"', '"'})) {
      return std::max(cells.size(), std::min(separators_in(row_) + 1, width() + row_names_));
    }
    return cells.size() + (header_.separator == ' ' ? 0 : separators_in(row_.substr(last + 1)));
  }

  // Spreadsheets pad all rows alike. Padding that varies could be a cell that was split in two.
  void check_fit(CsvRow cells) {
    const std::size_t size = size_of(cells);
    if (rows_++ == 0) {
      const bool like_r = header_.is_quoted || header_.separator == '\t';
      row_names_ = like_r && cells.size() == width() + 1 && is_whole_number(cells.front()) ? 1 : 0;
      first_size_ = size;
    }
    const std::size_t expected = width() + row_names_;
    const bool is_last_column = header_.column + 1 == width();
    if (cells.size() <= expected && size >= expected && (is_last_column || size == first_size_)) {
      return;
    }
    reject(
        "the row has {} cells and {} {}; put a cell that holds a separator or a line end in quotes",
        size, size == expected ? "the first row" : "the header",
        size == expected ? first_size_ : width());
  }

  std::optional<CsvRow> next_row() {
    input_.consume(std::exchange(row_, {}).size());
    splitter_.release();
    std::size_t size = 0;
    try {
      while ((size = splitter_.split(input_.window(), input_.ended())) == 0) {
        if (input_.ended()) return std::nullopt;
        input_.grow();
      }
    } catch (const Rejection&) {
      if (!may_be_unquoted(header_) || has_quoted_ || splitter_.quoting() == Quoting::none) throw;
      splitter_ = CsvSplitter(header_.separator, Quoting::none);
      return next_row();
    }
    row_ = input_.window().substr(0, size);
    has_quoted_ |= may_be_unquoted(header_) && row_.find('"') != std::string_view::npos;
    if (header_.separator == '\t' && splitter_.quotes_hide_structure()) refuse_swallowed_rows();
    return splitter_.row();
  }

  // Two lone quotes make one cell of all between them. The first and last lines are then whole
  // rows.
  void refuse_swallowed_rows() const {
    std::vector<std::string_view> lines;
    for (std::string_view rest = row_; !rest.empty();) lines.push_back(take_line(rest));
    const auto is_whole = [&](std::string_view line) {
      return separators_in(line) + 1 == width() + row_names_;
    };
    if (lines.size() < 2 || !is_whole(lines.front()) || !is_whole(lines.back())) return;
    reject(
        "these {} lines could be as many rows, or one with a cell in quotes; put each cell that "
        "holds \" in quotes, and write each \" in it twice",
        lines.size());
  }

  TextWindow& input_;
  const Header header_;
  CsvSplitter splitter_;
  bool has_quoted_ = false;    // Quotes have been taken off a cell.
  std::size_t row_names_ = 0;  // R numbers the rows, in a column without a heading.
  std::size_t rows_ = 0;
  std::size_t first_size_ = 0;
  std::string_view row_;  // With its line end, at the start of the window.
};

}  // namespace

FieldSource table_fields(TextWindow& input, const std::string& field) {
  std::optional<Header> header = find_header(input, field);
  if (!header) return [] { return std::nullopt; };
  return std::bind_front(&TableFields::next,
                         std::make_shared<TableFields>(input, std::move(*header)));
}

bool is_header_with(std::string_view line, const std::string& field) {
  const std::optional<Header> header = header_with(line, field);
  return header && header->cells.size() > 1 &&
         std::ranges::none_of(header->cells,
                              [](auto& cell) { return cell.find(' ') != std::string::npos; }) &&
         line.find(", ") == std::string_view::npos;
}

void reject_absent_field(std::string_view field, std::span<const std::string> fields,
                         std::string_view or_else) {
  std::string list;
  for (const std::string& name : fields) list += (list.empty() ? "" : ", ") + excerpt(name);
  reject("{}; name one of the fields {} with {}{}",
         field.empty() ? "the file holds records, not plain text"
                       : fmt::format("the records have no field '{}'", field),
         list, say::option("field"), or_else);
}

}  // namespace sheaf::text
