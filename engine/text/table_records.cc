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
#include "engine/text/records.h"

namespace sheaf::text {
namespace {

constexpr char kNoSeparator = '\0';  // Text has no NUL.
constexpr std::array kSeparators = {kNoSeparator, ',', '\t', ';', '|', ' '};
constexpr std::size_t kMostTitleLines = 5;
constexpr std::size_t kQuotingSampleBytes = 1 << 20;

struct Header {
  char separator = ',';
  std::vector<std::string> cells{};
  std::size_t column = 0;
  bool is_quoted = false;
};

std::vector<std::string> headings_of(std::string_view line, char separator) {
  // Only R separates with spaces, and it quotes every heading.
  if (separator == ' ' && !line.starts_with('"')) return {};
  return first_csv_row(line, separator);
}

// The very name comes before one in another letter case.
std::optional<Header> header_with(std::string_view line, const std::string& field) {
  if (field.empty()) return std::nullopt;
  for (const char separator : kSeparators) {
    std::vector<std::string> cells = headings_of(line, separator);
    auto found = std::ranges::find(cells, field);
    if (found == cells.end()) found = std::ranges::find(cells, ascii_lower(field), ascii_lower);
    if (found == cells.end()) continue;
    const std::size_t column = found - cells.begin();
    return Header{separator, std::move(cells), column, line.starts_with('"')};
  }
  return std::nullopt;
}

std::vector<std::string> most_headings(std::string_view line) {
  std::vector<std::string> most;
  for (const char separator : kSeparators) {
    std::vector<std::string> cells = headings_of(line, separator);
    if (cells.size() > most.size()) most = std::move(cells);
  }
  return most;
}

// Leaves the window at the header. A title has fewer cells than that, or a blank line after it.
std::optional<Header> find_header(TextWindow& input, const std::string& field) {
  std::string_view rest = input.peek(kQuotingSampleBytes);
  std::vector<std::string> first_cells;
  std::size_t title_cells = 0;
  for (std::size_t titles = 0; !rest.empty() && titles <= kMostTitleLines;) {
    const std::size_t start = input.window().size() - rest.size();
    const std::string_view line = take_line(rest);
    std::optional<Header> header = header_with(line, field);
    if (header && title_cells < std::max<std::size_t>(2, header->cells.size())) {
      input.consume(start);
      if (std::ranges::count(header->cells, header->cells[header->column]) == 1) return header;
      reject("two columns are called '{}'; rename one", field);
    }
    const bool is_blank = line.find_first_not_of(" \t,;|") == std::string_view::npos;
    std::vector<std::string> cells = is_blank ? std::vector<std::string>{} : most_headings(line);
    title_cells = is_blank                ? 0
                  : line.starts_with('#') ? title_cells
                                          : std::max(title_cells, cells.size());
    titles += is_blank ? 0 : 1;
    if (!is_blank && first_cells.size() < 2) first_cells = std::move(cells);
  }
  if (input.window().find_first_not_of(" \t,;|\n") == std::string_view::npos) return std::nullopt;
  if (first_cells.empty())
    reject("the table has no header that names the field '{}'; add one", field);
  reject_absent_field(field, first_cells, ", or add a header if those are data");
}

bool has_stray_quote(std::string_view text, bool ends_file, char separator) try {
  CsvSplitter splitter(separator);
  while (const std::size_t size = splitter.split(text, ends_file)) text.remove_prefix(size);
  return false;
} catch (const Rejection&) {
  return true;
}

class TableFields {
 public:
  TableFields(TextWindow& input, Header header)
      : input_(input),
        header_(std::move(header)),
        splitter_(header_.separator),
        quotes_are_text_(may_be_unquoted() &&
                         has_stray_quote(input.window(), input.ended(), header_.separator)) {}

  std::optional<std::string_view> next() {
    while (const std::optional<CsvRow> cells = next_row()) {
      // The header comes again where files have been joined.
      if (cells->empty() || (is_header(*cells) && (cells->size() > 1 || rows_ == 0))) continue;
      check_fit(*cells);
      const std::size_t column = header_.column + row_names_;
      return column < cells->size() ? (*cells)[column] : "";
    }
    return std::nullopt;
  }

 private:
  std::size_t width() const { return header_.cells.size(); }
  bool is_header(CsvRow cells) const { return std::ranges::equal(cells, header_.cells); }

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
      row_names_ = like_r && cells.size() == width() + 1 && cells.front() == "1" ? 1 : 0;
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

  // Many programs write TSV without any quoting.
  bool may_be_unquoted() const { return header_.separator == '\t' || width() == 1; }

  std::optional<CsvRow> next_row() {
    input_.consume(std::exchange(row_, {}).size());
    if (quotes_are_text_) return next_unquoted_row();
    splitter_.release();
    std::size_t size = 0;
    try {
      while ((size = splitter_.split(input_.window(), input_.ended())) == 0) {
        if (input_.ended()) return std::nullopt;
        input_.grow();
      }
    } catch (const Rejection&) {
      if (!may_be_unquoted() || has_quoted_) throw;
      quotes_are_text_ = true;
      return next_unquoted_row();
    }
    row_ = input_.window().substr(0, size);
    has_quoted_ |= may_be_unquoted() && std::ranges::count(row_, '"') > 0;
    if (header_.separator == '\t' && splitter_.quotes_hide_structure()) refuse_swallowed_rows();
    return splitter_.row();
  }

  std::optional<CsvRow> next_unquoted_row() {
    const std::optional<std::string_view> line = input_.peek_line();
    if (!line) return std::nullopt;
    row_ = input_.window().substr(0, line->size() + 1);
    cells_.clear();
    for (std::size_t start = 0, end = 0; end != std::string_view::npos; start = end + 1) {
      end = line->find(header_.separator, start);
      cells_.push_back(line->substr(start, end - start));
    }
    while (!cells_.empty() && cells_.back().empty()) cells_.pop_back();
    if (header_with(*line, header_.cells[header_.column]) && rows_ == 0) cells_.clear();
    return cells_;
  }

  void refuse_swallowed_rows() const {
    std::size_t lines = 0;
    for (std::string_view rest = row_; !rest.empty(); ++lines) {
      if (separators_in(take_line(rest)) + 1 != width() + row_names_) return;
    }
    if (lines < 2) return;
    reject(
        "these {} lines could be as many rows, or one with a cell in quotes; put each cell that "
        "holds \" in quotes, and write each \" in it twice",
        lines);
  }

  TextWindow& input_;
  const Header header_;
  CsvSplitter splitter_;
  bool quotes_are_text_;
  bool has_quoted_ = false;    // Quotes have been taken off a cell.
  std::size_t row_names_ = 0;  // R numbers the rows, in a column without a heading.
  std::size_t rows_ = 0;
  std::size_t first_size_ = 0;
  std::string_view row_;                 // With its line end, at the start of the window.
  std::vector<std::string_view> cells_;  // Of an unquoted row.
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
