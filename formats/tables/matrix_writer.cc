#include <algorithm>

#include "base/csv.h"
#include "formats/numbers.h"
#include "formats/tables/cells.h"
#include "formats/tables/matrix.h"

namespace sheaf::formats {
namespace {

constexpr std::uint32_t kDisjunctBatch = 1 << 16;

void write_name(std::string_view name, Output& out) {
  std::string field;
  append_csv_field(field, name, '\t');
  out << field << '\n';
}

void write_vocabulary(const Selection& selection, const std::filesystem::path& file) {
  Output out(file);
  out << "word\n";
  for (const Word& word : selection.words()) write_name(label_of(word), out);
  out.finish();
}

void write_disjuncts(const Selection& selection, const std::filesystem::path& file) {
  Output out(file);
  out << "disjunct\n";
  const std::vector<std::string> labels = connector_labels(selection.words());
  const std::uint64_t total = selection.info().disjuncts;
  for (std::uint32_t next = 0; next < total;) {
    std::vector<DisjunctId> ids;
    while (next < total && ids.size() < kDisjunctBatch) ids.push_back(DisjunctId{next++});
    for (const Disjunct& disjunct : selection.view().disjuncts(ids)) {
      write_name(disjunct_text(disjunct, labels), out);
    }
    report_progress(selection.observer(), {"export", "disjuncts", next, total});
  }
  out.finish();
}

// Calls visit(row, column, value), with indices from 0.
template <class Visit>
void for_each_entry(Selection& selection, Table table, bool symmetric, const Visit& visit) {
  if (table == Table::pairs) {
    selection.for_each_pair([&](const Pair& pair) {
      // A symmetric matrix lists its lower triangle, and a store keeps the upper one.
      visit(index_of(symmetric ? pair.right : pair.left),
            index_of(symmetric ? pair.left : pair.right), pair.count);
    });
  } else if (table == Table::sections) {
    selection.for_each_section([&](const Section& section, const Disjunct&) {
      visit(index_of(section.word), index_of(section.disjunct), section.count);
    });
  } else {
    selection.for_each_membership([&](const Membership& membership) {
      visit(index_of(membership.word), index_of(membership.word_class), membership.weight);
    });
  }
}

std::uint64_t count_entries(Selection& selection, Table table) {
  if (selection.min_count() == 0 && table == Table::pairs) return selection.info().pairs;
  if (selection.min_count() == 0 && table == Table::sections) return selection.info().sections;
  std::uint64_t entries = 0;
  for_each_entry(selection, table, false, [&](std::uint32_t, std::uint32_t, double) { ++entries; });
  return entries;
}

}  // namespace

std::filesystem::path companion_of(const std::filesystem::path& matrix, std::string_view suffix) {
  std::string name = matrix.filename();
  name.erase(std::min(name.rfind(".mtx"), name.size()));
  return matrix.parent_path() / (name += suffix);
}

void write_matrix(Selection& selection, const std::filesystem::path& matrix) {
  const Table table = selection.table();
  if (table == Table::words) {
    fail(ErrorCode::invalid_argument,
         "the format mtx holds pairs, sections or classes, and writes the words beside them");
  }
  const Info& info = selection.info();
  const bool symmetric = table == Table::pairs && selection.is_unordered();
  Output out(matrix);
  out << kMatrixBanner << " matrix coordinate real " << (symmetric ? "symmetric\n" : "general\n");
  out << kTableComment << name_of(table) << '\n';
  if (symmetric) out << kUnorderedComment << '\n';
  if (table == Table::classes) {
    selection.for_each_membership([&](const Membership& member) {
      if (!member.sense) return;
      out << kSenseComment
          << fmt::format("{} {}\n", index_of(member.word) + 1, index_of(member.word_class) + 1);
    });
  }
  out << fmt::format("{} {} {}\n", info.vocabulary,
                     table == Table::sections ? info.disjuncts : info.vocabulary,
                     count_entries(selection, table));
  for_each_entry(selection, table, symmetric, [&](double row, double column, double value) {
    out << Decimal(row + 1) << ' ' << Decimal(column + 1) << ' ' << Decimal(value) << '\n';
  });
  out.finish();

  write_vocabulary(selection, companion_of(matrix, kVocabularySuffix));
  if (table == Table::sections) write_disjuncts(selection, companion_of(matrix, kDisjunctsSuffix));
}

}  // namespace sheaf::formats
