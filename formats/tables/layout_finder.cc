// Finding a table's columns, from the head of its file:
//
// 1. A header is a line, among the first, whose headings make a table. Lines above it are a title.
// 2. The caller's `columns` overrule its headings. With them, any line of text right above the
//    first record is the header.
// 3. With neither, the columns stand in the order of an export, unless the rows could mean
//    something else: "words" that are all numbers, or an MI that is always a whole number, are
//    more likely years, ids or counts.
// 4. Quotes follow RFC 4180, unless the head makes a table only as R quotes, or with no quoting.

#include <algorithm>
#include <cctype>

#include "base/rejection.h"
#include "base/say.h"
#include "base/scan.h"
#include "formats/tables/cells.h"
#include "formats/tables/layout.h"
#include "formats/tables/number_reader.h"

namespace sheaf::formats {
namespace {

constexpr std::string_view kSeparators = "\t;,| ";
constexpr std::size_t kHeadBytes = 1 << 18;
constexpr std::size_t kMaxTitleLines = 50;
constexpr std::size_t kSampledRows = 1000;

bool has_number(const Cells& cells) { return std::ranges::any_of(cells, NumberReader::is_number); }

bool fits_as_record(const Cells& cells, const Layout& layout) {
  return layout.is_record(std::vector<std::string_view>(cells.begin(), cells.end()));
}

// pandas heads the columns 0, 1, 2 where they have no names, and its index not at all.
bool is_numbered_header(const Cells& cells) {
  std::size_t next = 0;
  for (const std::string& cell : cells) {
    if ((next != 0 || !cell.empty()) && cell != std::to_string(next++)) return false;
  }
  return cells.size() > 1;
}

// pandas heads a series of counts `first,second,0`. As a pair, that would have no count.
bool is_series_header(const Cells& cells, const Layout& layout) {
  if (cells.size() != 3 || layout.position(Role::count) != 2 || layout.position(Role::right) > 1)
    return false;
  if (cells[2] == "0") return true;
  if (role_of(cells[0]) == Role::left && role_of(cells[1]) == Role::right &&
      NumberReader::is_number(cells[2])) {
    reject("the first row could be a header or a pair; head the last column 'count'");
  }
  return false;
}

bool has_lone_quote(std::string_view text) {
  while (!text.empty()) {
    if (std::ranges::count(take_line(text), '"') % 2 != 0) return true;
  }
  return false;
}

class LayoutFinder {
 public:
  LayoutFinder(const TextWindow& input, const ImportOptions& options, Quoting quoting)
      : head_(input.window()), is_all_(input.ended()), quoting_(quoting), wanted_(options.what) {
    if (!options.columns.empty()) stated_ = layout_of_columns(options.columns, wanted_);
    for (std::string_view rest = head_; !rest.empty() && lines_.size() <= kMaxTitleLines;) {
      if (const std::string_view line = take_line(rest); !is_blank_row(line))
        lines_.push_back(line);
    }
  }

  static bool is_blank_row(std::string_view line) {
    return line.find_first_not_of("\t;, ") == line.npos;
  }

  Layout find() const {
    std::optional<Layout> layout = stated_ ? with_stated_columns(*stated_) : with_header();
    if (!layout) layout = without_header();
    layout->quoting = quoting_;
    return std::move(*layout);
  }

  // The layout, if all the head's rows are its records, and the writers of such tables quote so.
  std::optional<Layout> find_if_all_fits() const try {
    Layout layout = find();
    const bool has_header = layout.header.size() > 1;
    if (quoting_ == Quoting::backslashed && !lines_[layout.title_lines].starts_with('"')) return {};
    const bool is_from_script =
        !has_header && std::isblank(layout.separator) != 0 && has_lone_quote(head_);
    if (quoting_ == Quoting::none && !is_from_script) return {};
    CsvSplitter splitter(layout.separator, quoting_);
    std::string_view text = head_.substr(layout.head_bytes);
    while (const std::size_t size = splitter.split(text, is_all_)) {
      if (!splitter.row().empty() && !layout.is_record(splitter.row())) return {};
      text.remove_prefix(size);
    }
    if (text.find('\n') != text.npos) return {};  // A quote that does not close.
    return layout;
  } catch (const Rejection&) {
    return {};
  }

 private:
  Cells row_of(std::string_view text, char separator) const {
    return first_csv_row(text, separator, quoting_);
  }

  // Each line is split on its own, since a title need not be valid CSV.
  std::optional<Layout> with_header() const {
    for (std::size_t line = 0; line < lines_.size(); ++line) {
      for (const char separator : kSeparators) {
        const Cells cells = row_of(lines_[line], separator);
        // `word class 3` is a pair, and a sentence is no header for holding "word" and "count".
        if (has_number(cells) || (separator == ' ' && is_prose(cells, line))) continue;
        std::optional<Layout> layout = layout_of_headings(cells, wanted_);
        if (!layout) continue;
        layout->separator = separator;
        // R gives its row names no heading.
        const auto has_name = [&](CsvRow row) {
          return row.size() == cells.size() + 1 && is_all_digits(row[0]);
        };
        if (all_rows(line + 1, separator, has_name))
          layout->columns.emplace(layout->columns.begin());
        return below_header(std::move(*layout), line);
      }
    }
    return std::nullopt;
  }

  Layout with_stated_columns(Layout layout) const {
    for (std::size_t line = 0; line < lines_.size(); ++line) {
      for (const char separator : kSeparators) {
        layout.separator = separator;
        const Cells cells = row_of(text_from(line), separator);
        if (is_pandas_header(cells, line, separator)) return below_header(layout, line);
        if (!fits_as_record(cells, layout)) continue;
        const auto is_heading = [](const std::string& cell) { return role_of(cell).has_value(); };
        if (std::ranges::all_of(cells, is_heading) || is_series_header(cells, layout)) {
          return below_header(layout, line);
        }
        if (line == 0) return layout;
        const Cells above = row_of(lines_[line - 1], separator);
        // gensim begins a dictionary with its number of documents.
        const bool is_size =
            line == 1 && above.size() == 1 && is_all_digits(above[0]) && layout.columns.size() > 2;
        if (is_size || (!has_number(above) && above.size() + 1 >= layout.columns.size())) {
          return below_header(layout, line - 1);
        }
        refuse_first_line(say::option("columns"));
      }
    }
    refuse_first_line(say::option("columns"));
  }

  Layout without_header() const {
    const Layout usual = layout_of_export(wanted_.value_or(Table::pairs));
    for (const char separator : kSeparators) {
      Layout layout = usual;
      layout.separator = separator;
      const Cells first = row_of(head_, separator);
      const bool headed = is_pandas_header(first, 0, separator) || is_series_header(first, layout);
      if (headed && first[0].empty()) layout.columns.emplace(layout.columns.begin());
      const std::size_t line = headed ? 1 : 0;
      const Cells record = row_of(text_from(line), separator);
      if (!fits_as_record(record, layout)) continue;

      const auto is_all = [&](Role role, bool (*test)(std::string_view)) {
        const std::size_t column = layout.position(role);
        return all_rows(line, separator,
                        [&](CsvRow row) { return column < row.size() && test(row[column]); });
      };
      for (const Role role : {Role::left, Role::right, Role::word}) {
        if (!is_all(role, NumberReader::is_number)) continue;
        reject("the table has no header, and its column {} holds numbers where words belong; {}",
               layout.position(role) + 1, ask_for_columns());
      }
      if (is_all(Role::mi, is_all_digits)) {
        reject("the table has no header, and either of its last two columns could be the count; {}",
               ask_for_columns());
      }
      if (!wanted_ && could_be_disjunct(record[layout.position(Role::right)])) {
        reject("without a header, {} could be a word or a disjunct; pass {} or {}",
               excerpt(record[layout.position(Role::right)]), say::choice("what", "pairs"),
               say::choice("what", "sections"));
      }
      return headed ? below_header(layout, 0) : layout;
    }
    refuse_first_line(name_of(usual.table));
  }

  Layout below_header(Layout layout, std::size_t line) const {
    for (const std::string_view title : std::span(lines_).first(line)) {
      if (!fits_as_record(row_of(title, layout.separator), layout)) continue;
      reject("{} could be a record, but stands above the header; move or remove it",
             excerpt(title));
    }
    layout.header = row_of(lines_[line], layout.separator);
    layout.title_lines = line;
    std::string_view rest = text_from(line);
    take_line(rest);
    layout.head_bytes = head_.size() - rest.size();
    return layout;
  }

  // Where words are numbers, `0,1,2` is a record.
  bool is_pandas_header(const Cells& cells, std::size_t line, char separator) const {
    if (!is_numbered_header(cells)) return false;
    const Cells next = row_of(text_from(line + 1), separator);
    return !std::ranges::all_of(next, NumberReader::is_number);
  }

  // Whether a line has more words than the rows below it have cells.
  bool is_prose(const Cells& words, std::size_t line) const {
    const Cells next = row_of(text_from(line + 1), ' ');
    return !std::ranges::all_of(words, [](const std::string& word) {
      return role_of(word).has_value();
    }) && (next.size() < words.size() || !has_number(next));
  }

  static bool could_be_disjunct(std::string_view cell) {
    const std::size_t last = cell.find_last_not_of("+-");
    return last != cell.npos && last + 1 < cell.size();
  }

  [[noreturn]] void refuse_first_line(std::string_view table) const {
    reject("{} is neither a known header nor a record of {}; mend it, or {}", excerpt(lines_[0]),
           table, ask_for_columns());
  }

  std::string_view text_from(std::size_t line) const {
    return line < lines_.size() ? head_.substr(lines_[line].data() - head_.data()) : "";
  }

  // Whether there are rows from this line on, and the first of them all pass the test.
  bool all_rows(std::size_t line, char separator, const std::function<bool(CsvRow)>& test) const {
    std::string_view text = text_from(line);
    CsvSplitter splitter(separator, quoting_);
    std::size_t rows = 0;
    try {
      for (std::size_t size = 0; rows < kSampledRows && (size = splitter.split(text, is_all_)) != 0;
           text.remove_prefix(size)) {
        if (splitter.row().empty()) continue;
        if (!test(splitter.row())) return false;
        ++rows;
      }
    } catch (const Rejection&) {  // The reader will come to it.
    }
    return rows != 0;
  }

  std::string_view head_;
  bool is_all_;
  Quoting quoting_;
  std::vector<std::string_view> lines_;  // The first that are not blank.
  std::optional<Table> wanted_;
  std::optional<Layout> stated_;
};

}  // namespace

std::optional<Layout> read_layout(TextWindow& input, const ImportOptions& options) {
  for (auto line = input.peek_line(); line && LayoutFinder::is_blank_row(*line);
       line = input.peek_line()) {
    input.consume_line();
  }
  if (input.peek(kHeadBytes).empty()) return std::nullopt;
  std::optional<Layout> layout;
  for (const Quoting quoting : {Quoting::doubled, Quoting::backslashed, Quoting::none}) {
    if (layout || input.window().find('"') == std::string_view::npos) break;
    layout = LayoutFinder(input, options, quoting).find_if_all_fits();
  }
  // Otherwise the reader comes to the row that does not fit, and names its line.
  if (!layout) layout = LayoutFinder(input, options, Quoting::doubled).find();
  input.consume(layout->head_bytes);
  return layout;
}

}  // namespace sheaf::formats
