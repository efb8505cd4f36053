// One walk over each table gives its rows, and a Style spells them as TSV, CSV, JSON or JSON Lines.

#include <unicode/uchar.h>
#include <unicode/utf8.h>

#include <algorithm>
#include <cmath>

#include "base/csv.h"
#include "formats/numbers.h"
#include "formats/registry.h"
#include "formats/tables/cells.h"

namespace sheaf::formats {
namespace {

// Also escapes the characters that JSON allows but a terminal would obey.
std::string json_string(std::string_view text) {
  std::string json = "\"";
  for (std::size_t end = 0; end < text.size();) {
    const std::size_t begin = end;
    UChar32 c = 0;
    U8_NEXT(text, end, text.size(), c);
    if ((U_GET_GC_MASK(c) & (U_GC_CC_MASK | U_GC_ZL_MASK | U_GC_ZP_MASK)) != 0 ||
        u_hasBinaryProperty(c, UCHAR_BIDI_CONTROL) != 0) {
      json += fmt::format("\\u{:04x}", c);
    } else {
      json.append(c == '"' || c == '\\' ? 1 : 0, '\\') += text.substr(begin, end - begin);
    }
  }
  return json += '"';
}

class TableWriter {
 public:
  enum class Style : std::uint8_t { tsv, csv, json, json_lines };

  TableWriter(Selection& selection, Style style, Output& out)
      : selection_(selection), style_(style), out_(out) {
    for (const Word& word : selection.words()) cells_.push_back(cell(label_of(word)));
  }

  void write() {
    switch (selection_.table()) {
      case Table::words:
        words();
        break;
      case Table::pairs:
        pairs();
        break;
      case Table::sections:
        sections();
        break;
      case Table::classes:
        classes();
        break;
    }
    if (style_ == Style::json) out_ << (has_rows_ ? "\n]\n" : "]\n");
  }

 private:
  void words() {
    header({"word", "count", "left_sum", "right_sum"});
    std::uint64_t rare = 0;
    for (std::size_t i = 0; i < cells_.size(); ++i) {
      const Word& word = selection_.words()[i];
      // A class belongs here only once it has taken the place of words.
      if (word.is_class && word.count + word.left_sum + word.right_sum == 0) continue;
      if (word.count < selection_.min_count()) {
        ++rare;
        continue;
      }
      row({cells_[i], Decimal::of_count(word.count), Decimal(word.left_sum),
           Decimal(word.right_sum)});
      ++selection_.report().words;
    }
    selection_.skip("words under the minimum count", rare);
  }

  // A column says that the pairs have no order, since it survives whatever is done to a table.
  void pairs() {
    std::vector<std::string_view> names = {"left", "right", "count", "mi"};
    if (selection_.is_unordered()) names.emplace_back("unordered");
    header(names);
    const std::string_view no_mi = is_json() ? "null" : "";
    selection_.for_each_pair([&](const Pair& pair) {
      const Decimal mi(pair.mi);
      row({cell(pair.left), cell(pair.right), Decimal::of_count(pair.count),
           std::isnan(pair.mi) ? no_mi : std::string_view(mi), "true"});
    });
  }

  void sections() {
    header({"word", "disjunct", "count"});
    const std::vector<std::string> labels = connector_labels(selection_.words());
    selection_.for_each_section([&](const Section& section, const Disjunct& disjunct) {
      const bool as_array = is_json() && !disjunct.connectors.empty();
      row({cell(section.word),
           as_array ? json_array(disjunct) : cell(disjunct_text(disjunct, labels)),
           Decimal::of_count(section.count)});
    });
  }

  void classes() {
    std::vector<std::string_view> names = {"word", "class", "weight"};
    if (std::ranges::any_of(selection_.view().memberships(), &Membership::sense)) {
      names.emplace_back("sense");
    }
    header(names);
    selection_.for_each_membership([&](const Membership& membership) {
      row({cell(membership.word), cell(membership.word_class), Decimal::of_count(membership.weight),
           membership.sense ? "true" : "false"});
    });
  }

  void header(const std::vector<std::string_view>& names) {
    for (const std::string_view name : names) {
      const bool first = prefixes_.empty();
      if (is_json()) {
        prefixes_.push_back(fmt::format("{}\"{}\":", first ? "{" : ",", name));
      } else {
        out_ << prefixes_.emplace_back(first ? 0 : 1, separator()) << name;
      }
    }
    if (style_ != Style::json_lines) out_ << (is_json() ? '[' : '\n');
  }

  // Takes a cell for each column of the header.
  void row(std::initializer_list<std::string_view> cells) {
    if (style_ == Style::json) out_ << (std::exchange(has_rows_, true) ? ",\n" : "\n");
    const auto* next = cells.begin();
    for (const std::string& prefix : prefixes_) out_ << prefix << *next++;
    if (is_json()) out_ << '}';
    if (style_ != Style::json) out_ << '\n';
  }

  bool is_json() const { return style_ == Style::json || style_ == Style::json_lines; }
  char separator() const { return style_ == Style::csv ? ',' : '\t'; }

  const std::string& cell(WordId word) const { return cells_[index_of(word)]; }

  std::string cell(std::string text) const {
    if (is_json()) return json_string(text);
    if (style_ == Style::csv) text = guard_formula(std::move(text));
    std::string field;
    append_csv_field(field, text, separator());
    return field;
  }

  std::string json_array(const Disjunct& disjunct) const {
    std::string array;
    for (const auto& [word, side] : disjunct.connectors) {
      array.append(array.empty() ? "[" : ",").append(cell(word));
      array.insert(array.size() - 1, 1, side == Side::left ? '-' : '+');
    }
    return array += ']';
  }

  Selection& selection_;
  Style style_;
  Output& out_;
  std::vector<std::string> cells_;     // By word.
  std::vector<std::string> prefixes_;  // What stands before each column's cell.
  bool has_rows_ = false;
};

}  // namespace

void write_tsv(Selection& selection, Output& out) {
  TableWriter(selection, TableWriter::Style::tsv, out).write();
}

void write_csv(Selection& selection, Output& out) {
  TableWriter(selection, TableWriter::Style::csv, out).write();
}

void write_json(Selection& selection, Output& out) {
  TableWriter(selection, TableWriter::Style::json, out).write();
}

void write_json_lines(Selection& selection, Output& out) {
  TableWriter(selection, TableWriter::Style::json_lines, out).write();
}

}  // namespace sheaf::formats
