#include "formats/tables/layout.h"

#include <algorithm>

#include "formats/tables/csv.h"
#include "formats/tables/number_reader.h"

namespace sheaf::formats {
namespace {

constexpr std::string_view kSeparators = "\t;,| ";
constexpr std::size_t kHeadBytes = 1 << 18;
constexpr std::size_t kMaxTitleLines = 50;

using Cells = std::vector<std::string>;

bool is_blank_row(std::string_view line) { return line.find_first_not_of("\t;, ") == line.npos; }

// `Left Sum` is left_sum, and `# left` is left.
std::string column_name(std::string_view cell) {
  std::string name;
  for (const char c : cell) {
    if (c >= 'A' && c <= 'Z') {
      name += char(c - 'A' + 'a');
    } else {
      name += c == ' ' || c == '-' ? '_' : c;
    }
  }
  name.erase(name.find_last_not_of('_') + 1);
  return name.erase(0, name.find_first_not_of("#_"));
}

std::optional<Layout> as_header_of(Table table, const Cells& cells, char separator) {
  const Columns columns = columns_of(table);
  Layout layout{table, separator, cells, cells.size()};
  std::string_view repeated;
  for (std::size_t column = 0; column < columns.size; ++column) {
    for (std::size_t i = 0; i < cells.size(); ++i) {
      if (column_name(cells[i]) != columns.names[column]) continue;
      if (layout.positions[column] != Layout::kAbsent) repeated = columns.names[column];
      layout.positions[column] = i;
    }
    if (column < columns.required && layout.positions[column] == Layout::kAbsent) return {};
  }
  // A sentence is no header for holding the words "word" and "count".
  if (separator == ' ' && cells.size() > columns.size) return {};
  if (!repeated.empty()) reject("two columns are named {}; rename or remove one", repeated);
  return layout;
}

std::optional<Layout> as_header(std::string_view line, std::optional<Table> wanted) {
  for (const char separator : kSeparators) {
    const Cells cells = first_row(line, separator);
    // `word class 3` is a pair.
    if (std::ranges::any_of(cells, NumberReader::is_number)) continue;
    std::vector<Layout> fits;
    for (const Table table : {Table::pairs, Table::sections, Table::classes, Table::words}) {
      if (auto layout = as_header_of(table, cells, separator)) fits.push_back(std::move(*layout));
    }
    if (fits.empty()) continue;
    for (Layout& layout : fits) {
      if (layout.table == wanted) return std::move(layout);
    }
    if (wanted) {
      reject("this is a table of {}, not of {}; leave out --what", name_of(fits[0].table),
             name_of(*wanted));
    }
    if (fits.size() > 1 && fits[1].table != Table::words) {
      reject("the header fits both {} and {}; choose one with --what", name_of(fits[0].table),
             name_of(fits[1].table));
    }
    return std::move(fits[0]);
  }
  return std::nullopt;
}

// Whether a row has all its keys and its number.
bool is_record(const Cells& cells, const Layout& layout) {
  const Columns columns = columns_of(layout.table);
  for (std::size_t column = 0; column < columns.required; ++column) {
    const std::size_t position = layout.positions[column];
    if (position >= cells.size() || cells[position].empty()) return false;
    if (column == columns.keys && !NumberReader::is_number(cells[position])) return false;
  }
  return cells.size() <= layout.width;
}

// Looks for a header in the first lines, each on its own, since a title need not be valid CSV.
std::optional<Layout> read_header(Input& input, std::optional<Table> wanted) {
  const std::string_view head = input.window();
  std::vector<std::string_view> titles;
  for (std::string_view rest = head; !rest.empty() && titles.size() <= kMaxTitleLines;) {
    const std::string_view line = take_line(rest);
    if (is_blank_row(line)) continue;
    std::optional<Layout> layout = as_header(line, wanted);
    if (!layout) {
      titles.push_back(line);
      continue;
    }
    for (const std::string_view title : titles) {
      const Cells cells = first_row(title, layout->separator);
      if (is_record(cells, *layout)) {
        reject("{} could be a record, but stands above the header; move or remove it",
               excerpt(title));
      }
    }
    layout->title_lines = titles.size();
    input.consume(head.size() - rest.size());
    return layout;
  }
  return std::nullopt;
}

bool could_be_disjunct(std::string_view cell) {
  const std::size_t last = cell.find_last_not_of("+-");
  return last != cell.npos && last + 1 < cell.size();
}

// Without a header, the columns stand in their usual order.
Layout layout_of_first_record(std::string_view head, std::optional<Table> wanted) {
  const Table table = wanted.value_or(Table::pairs);
  const Columns columns = columns_of(table);
  for (const char separator : kSeparators) {
    const Cells cells = first_row(head, separator);
    Layout layout{table, separator, {}, columns.size, {0, 1, 2, 3}};
    if (!is_record(cells, layout)) continue;
    if (!wanted && could_be_disjunct(cells[1])) {
      reject(
          "without a header, {} could be a word or a disjunct; pass --what pairs or --what "
          "sections",
          excerpt(cells[1]));
    }
    return layout;
  }
  reject(
      "{} is neither a header nor a record of {}; give the table a header with the columns "
      "left, right, count; or word, disjunct, count; or word, class; or word, count",
      excerpt(take_line(head)), name_of(table));
}

}  // namespace

std::optional<Layout> read_layout(Input& input, std::optional<Table> wanted) {
  for (auto line = input.peek_line(); line && is_blank_row(*line); line = input.peek_line()) {
    input.consume_line();
  }
  if (input.peek(kHeadBytes).empty()) return std::nullopt;
  if (auto layout = read_header(input, wanted)) return layout;
  return layout_of_first_record(input.window(), wanted);
}

}  // namespace sheaf::formats
