// The rows of a table, once its layout is known.

#include <strings.h>

#include <algorithm>

#include "base/say.h"
#include "formats/reading/blocks.h"
#include "formats/registry.h"
#include "formats/tables/cells.h"
#include "formats/tables/layout.h"
#include "formats/tables/number_reader.h"

namespace sheaf::formats {
namespace {

bool equal_but_for_case(std::string_view one, std::string_view other) {
  return one.size() == other.size() && strncasecmp(one.data(), other.data(), one.size()) == 0;
}

// Scripts write words without quoting them, and two bare quotes then make one cell of all between
// them. Such a row's first line is a record if quotes are taken for letters.
void refuse_bare_quotes(std::string_view text, const Layout& layout) {
  std::string line(take_line(text));
  std::ranges::replace(line, '"', 'q');
  if (layout.separator != ' ')
    line += line.ends_with(layout.separator) ? "q" : "";  // An empty last cell counts.
  CsvSplitter splitter(layout.separator);
  if (splitter.split(line, true) != 0 && layout.is_record(splitter.row())) {
    reject(
        "a \" in this row may be a word, or may begin a quoted cell; write the word \" as "
        "\"\"\"\"");
  }
}

class RowReader {
 public:
  RowReader(const Layout& layout, NumberReader& numbers, bool guarded, Sink& sink)
      : layout_(layout), guarded_(guarded), sink_(sink), numbers_(numbers) {
    for (std::size_t i = 0; i < positions_.size(); ++i) positions_[i] = layout.position(Role(i));
  }

  void read(CsvRow row, bool has_gap) {
    row_ = row;
    if (row.size() > layout_.columns.size()) {
      reject(
          "the row has {} cells, but the table has {} columns; put a word that holds the "
          "separator in quotes, or name all the columns with {}",
          row.size(), layout_.columns.size(), say::option("columns"));
    }
    if (has_gap && row.size() < layout_.header.size()) {
      reject(
          "the row is short, and its extra spaces may be an empty cell; fill the cell in, or "
          "separate with tabs");
    }
    if (std::ranges::equal(row, layout_.header, equal_but_for_case)) {
      return sink_.skip("repeated headers");
    }
    switch (layout_.table) {
      case Table::words:
        return read_word();
      case Table::pairs:
        return read_pair();
      case Table::sections:
        return read_section();
      case Table::classes:
        return read_membership();
    }
  }

 private:
  void read_word() {
    const WordId word = first_word(text(Role::word));
    sink_.word(word, numbers_.count(required(Role::count)));
  }

  void read_pair() {
    const auto [left, right] = has(Role::pair) ? two_words(text(Role::pair))
                                               : std::pair{text(Role::left), text(Role::right)};
    const PairKey key{first_word(left), intern_label(right, sink_)};
    if (has(Role::unordered) && !equal_but_for_case(cell(Role::unordered), "true")) {
      reject("{} stands under 'unordered'; write true, or remove the column",
             excerpt(cell(Role::unordered)));
    }
    const bool speaks_of_mi = layout_.header.empty() ? !cell(Role::mi).empty() : has(Role::mi);
    // MI comes first, since it shows the decimal mark.
    const auto mi = speaks_of_mi ? std::optional(numbers_.mi(cell(Role::mi))) : std::nullopt;
    sink_.pair(key, numbers_.count(required(Role::count)), mi);
  }

  void read_section() {
    const WordId word = first_word(text(Role::word));
    Disjunct disjunct = parse_disjunct(text(Role::disjunct), sink_);
    sink_.section(word, std::move(disjunct), numbers_.count(required(Role::count)));
  }

  void read_membership() {
    const WordId word = first_word(text(Role::word));
    // People leave out the `class:`.
    const WordId word_class = sink_.intern(word_of_label(text(Role::word_class)).text, true);
    const std::string_view weight = cell(Role::weight);
    const std::string_view sense = cell(Role::sense);
    const bool is_sense = equal_but_for_case(sense, "true");
    if (!is_sense && !sense.empty() && !equal_but_for_case(sense, "false")) {
      reject("{} stands under 'sense'; write true or false, or remove the column", excerpt(sense));
    }
    sink_.membership({word, word_class, weight.empty() ? 1 : numbers_.count(weight), is_sense});
  }

  static std::pair<std::string_view, std::string_view> two_words(std::string_view both) {
    const std::size_t gap = both.find(' ');
    const std::size_t second = both.find_first_not_of(' ', gap);
    // Python prints a tuple as ('of', 'the').
    const bool is_tuple = both.find_first_of("([") == 0 && second != both.npos && gap > 2 &&
                          both[gap - 1] == ',' && both.find_last_of(")]") == both.size() - 1;
    if (gap == 0 || second == both.npos || both.find(' ', second) != both.npos || is_tuple) {
      reject("{} is not two words with a space between them; give each word a column",
             excerpt(both));
    }
    return {both.substr(0, gap), both.substr(second)};
  }

  // Tables are mostly in order, so this is mostly the word of the row before.
  WordId first_word(std::string_view label) {
    if (label != last_label_) {
      last_word_ = intern_label(label, sink_);
      last_label_ = label;
    }
    return last_word_;
  }

  bool has(Role role) const { return positions_[std::size_t(role)] != Layout::kAbsent; }

  std::string_view cell(Role role) const {
    const std::size_t position = positions_[std::size_t(role)];
    return position < row_.size() ? row_[position] : std::string_view();
  }

  std::string_view required(Role role) const {
    const std::string_view found = cell(role);
    if (found.empty()) {
      reject("the row has nothing under '{}'; fill it in or remove the row", name_of(role));
    }
    return found;
  }

  std::string_view text(Role role) const {
    return guarded_ ? unguard_formula(required(role)) : required(role);
  }

  const Layout& layout_;
  std::array<std::size_t, kRoles> positions_{};
  bool guarded_;
  Sink& sink_;
  NumberReader& numbers_;
  CsvRow row_;
  std::string_view last_label_;
  WordId last_word_ = kNoWord;
};

}  // namespace

// Finds the separator, the header and, unless the options name them, the table and its columns.
void read_table(TextWindow& input, const ImportTarget& target) {
  Sink& sink = target.sink;
  const std::optional<Layout> found = read_layout(input, target.options);
  if (!found) return sink.skip("empty files");
  const Layout& layout = *found;
  sink.skip("lines above a header", layout.title_lines);
  sink.skip("unknown columns", layout.unknown_columns);
  if (layout.position(Role::unordered) != Layout::kAbsent) sink.require_unordered();

  // A CSV file keeps its guards when a spreadsheet saves it with another separator.
  const bool guarded = target.options.format == "csv" || input.name().ends_with(".csv") ||
                       (layout.separator != '\t' && layout.separator != ' ');
  NumberReader numbers(layout.separator);
  read_in_blocks(input, sink, [&](std::string_view& text, bool ends_file, Sink& block) {
    RowReader rows(layout, numbers, guarded, block);
    CsvSplitter splitter(layout.separator, layout.quoting);
    while (const std::size_t size = splitter.split(text, ends_file)) {
      if (splitter.quotes_hide_structure()) refuse_bare_quotes(text, layout);
      if (!splitter.row().empty()) rows.read(splitter.row(), splitter.has_gap());
      text.remove_prefix(size);
    }
  });
  numbers.check_decimal_mark();
}

}  // namespace sheaf::formats
