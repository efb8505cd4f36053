#include <cmath>

#include "formats/numbers.h"
#include "formats/tables/cells.h"
#include "formats/tables/csv.h"
#include "formats/tables/tables.h"

namespace sheaf::formats {
namespace {

class TableWriter {
 public:
  TableWriter(Selection& selection, Format format, Output& out)
      : selection_(selection),
        is_csv_(format == Format::csv),
        separator_(is_csv_ ? ',' : '\t'),
        out_(out) {
    for (const Word& word : selection.words()) cells_.push_back(cell(label_of(word)));
  }

  void header(const Columns& columns) {
    for (std::size_t i = 0; i < columns.size; ++i) {
      out_ << columns.names[i] << (i + 1 < columns.size ? separator_ : '\n');
    }
  }

  void words() {
    std::uint64_t rare = 0;
    for (std::size_t i = 0; i < cells_.size(); ++i) {
      const Word& word = selection_.words()[i];
      // A class belongs here only once it has taken the place of words.
      if (word.is_class && word.count + word.left_sum + word.right_sum == 0) continue;
      if (word.count < selection_.min_count()) {
        ++rare;
        continue;
      }
      out_ << cells_[i] << separator_ << Decimal(word.count) << separator_ << Decimal(word.left_sum)
           << separator_ << Decimal(word.right_sum) << '\n';
      ++selection_.report().words;
    }
    selection_.skip("words under the minimum count", rare);
  }

  void pairs() {
    selection_.for_each_pair([&](const Pair& pair) {
      out_ << cell(pair.left) << separator_ << cell(pair.right) << separator_ << Decimal(pair.count)
           << separator_;
      if (!std::isnan(pair.mi)) out_ << Decimal(pair.mi);
      out_ << '\n';
    });
  }

  void sections() {
    const std::vector<std::string> labels = connector_labels(selection_.words());
    selection_.for_each_section([&](const Section& section, const Disjunct& disjunct) {
      out_ << cell(section.word) << separator_ << cell(disjunct_text(disjunct, labels))
           << separator_ << Decimal(section.count) << '\n';
    });
  }

  void classes() {
    selection_.for_each_membership([&](const Membership& membership) {
      out_ << cell(membership.word) << separator_ << cell(membership.word_class) << separator_
           << Decimal(membership.weight) << '\n';
    });
  }

 private:
  const std::string& cell(WordId word) const { return cells_[index_of(word)]; }

  std::string cell(std::string text) const {
    if (is_csv_) text = guard_formula(std::move(text));
    std::string field;
    append_field(field, text, separator_);
    return field;
  }

  Selection& selection_;
  bool is_csv_;
  char separator_;
  Output& out_;
  std::vector<std::string> cells_;  // By word.
};

}  // namespace

void write_table(Selection& selection, Table table, Format format, Output& out) {
  TableWriter writer(selection, format, out);
  writer.header(columns_of(table));
  switch (table) {
    case Table::words:
      return writer.words();
    case Table::pairs:
      return writer.pairs();
    case Table::sections:
      return writer.sections();
    case Table::classes:
      return writer.classes();
  }
}

}  // namespace sheaf::formats
