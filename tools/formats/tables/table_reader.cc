#include <strings.h>

#include <algorithm>

#include "formats/blocks.h"
#include "formats/tables/csv.h"
#include "formats/tables/layout.h"
#include "formats/tables/number_reader.h"
#include "formats/tables/tables.h"

namespace sheaf::formats {
namespace {

bool equal_but_for_case(std::string_view one, std::string_view other) {
  return one.size() == other.size() && strncasecmp(one.data(), other.data(), one.size()) == 0;
}

class RowReader {
 public:
  RowReader(const Layout& layout, NumberReader& numbers, bool guarded, Sink& sink)
      : layout_(layout),
        columns_(columns_of(layout.table)),
        guarded_(guarded),
        sink_(sink),
        numbers_(numbers) {}

  void read(Row row, bool has_gap) {
    row_ = row;
    if (row.size() > layout_.width) {
      reject(
          "the row has {} cells, but the table has {} columns; put a word that holds the "
          "separator in quotes, or give row names, as R writes them, and any other column a "
          "heading",
          row.size(), layout_.width);
    }
    if (has_gap && row.size() < layout_.header.size()) {
      reject(
          "the row is short, and its extra spaces may be an empty cell; fill the cell in, or "
          "separate with tabs");
    }
    if (std::ranges::equal(row, layout_.header, equal_but_for_case))
      return sink_.skip("repeated headers");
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
    const WordId word = first_word();
    sink_.word(word, numbers_.count(required(1)));
  }

  void read_pair() {
    const PairKey key{first_word(), intern_label(text(1), sink_)};
    const bool speaks_of_mi =
        layout_.header.empty() ? row_.size() > 3 : layout_.positions[3] != Layout::kAbsent;
    // MI comes first, since it shows the decimal mark.
    const auto mi = speaks_of_mi ? std::optional(numbers_.mi(cell(3))) : std::nullopt;
    sink_.pair(key, numbers_.count(required(2)), mi);
  }

  void read_section() {
    const WordId word = first_word();
    Disjunct disjunct = parse_disjunct(text(1), sink_);
    sink_.section(word, std::move(disjunct), numbers_.count(required(2)));
  }

  void read_membership() {
    const WordId word = first_word();
    // People leave out the `class:`.
    const WordId word_class = sink_.intern(word_of_label(text(1)).text, true);
    sink_.membership({word, word_class, cell(2).empty() ? 1 : numbers_.count(cell(2))});
  }

  // Tables are mostly in order, so this is mostly the word of the row before.
  WordId first_word() {
    if (const std::string_view label = text(0); label != last_label_) {
      last_word_ = intern_label(label, sink_);
      last_label_ = label;
    }
    return last_word_;
  }

  std::string_view cell(std::size_t column) const {
    const std::size_t position = layout_.positions[column];
    return position < row_.size() ? row_[position] : std::string_view();
  }

  std::string_view required(std::size_t column) const {
    const std::string_view found = cell(column);
    if (found.empty()) {
      reject("the row has nothing under '{}'; fill it in or remove the row",
             columns_.names[column]);
    }
    return found;
  }

  std::string_view text(std::size_t column) const {
    const std::string_view found = required(column);
    // Scripts write `left right count` without quoting, and two bare quotes then join rows.
    if (layout_.header.empty() && found.find('\n') != found.npos &&
        found.find(layout_.separator) != found.npos) {
      reject(
          "a quoted word seems to hold whole rows; write the word \" as \"\"\"\", or add a "
          "header if this is meant");
    }
    return guarded_ ? unguard_formula(found) : found;
  }

  const Layout& layout_;
  Columns columns_;
  bool guarded_;
  Sink& sink_;
  NumberReader& numbers_;
  Row row_;
  std::string_view last_label_;
  WordId last_word_ = kNoWord;
};

std::size_t unknown_columns(const Layout& layout) {
  const auto absent = std::ranges::count(layout.positions, Layout::kAbsent);
  return layout.header.empty() ? 0 : layout.width + absent - layout.positions.size();
}

}  // namespace

void read_table(Input& input, const ImportOptions& options, Sink& sink) {
  std::optional<Layout> layout;
  with_place([&] { layout = read_layout(input, options.what); }, [&] { return input.place(); });
  if (!layout) return sink.skip("empty files");
  sink.skip("lines above a header", layout->title_lines);
  sink.skip("unknown columns", unknown_columns(*layout));

  // A CSV file keeps its guards when a spreadsheet saves it with another separator.
  const bool guarded = options.format == Format::csv || input.name().ends_with(".csv") ||
                       (layout->separator != '\t' && layout->separator != ' ');
  NumberReader numbers(layout->separator);
  read_in_blocks(input, sink, [&](std::string_view& text, bool ends_file, Sink& block) {
    RowReader rows(*layout, numbers, guarded, block);
    RowSplitter splitter(layout->separator);
    while (const std::size_t size = splitter.split(text, ends_file)) {
      if (!splitter.row().empty()) rows.read(splitter.row(), splitter.has_gap());
      text.remove_prefix(size);
    }
  });
}

}  // namespace sheaf::formats
