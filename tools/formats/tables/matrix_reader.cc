#include <algorithm>
#include <cctype>
#include <cmath>

#include "formats/numbers.h"
#include "formats/tables/cells.h"
#include "formats/tables/csv.h"
#include "formats/tables/tables.h"

namespace sheaf::formats {
namespace {

struct MatrixHeader {
  bool pattern = false;
  bool symmetric = false;
  bool unordered = false;
  std::optional<Table> table{};
  std::uint64_t rows = 0;
  std::uint64_t columns = 0;
  std::uint64_t entries = 0;
};

std::string_view take_field(std::string_view& line) {
  const auto is_blank = [](char c) { return c == ' ' || c == '\t'; };
  const auto first = std::ranges::find_if_not(line, is_blank);
  const auto last = std::find_if(first, line.end(), is_blank);
  line = {last, line.end()};
  return {first, last};
}

std::uint64_t take_integer(std::string_view& line, std::uint64_t least, std::uint64_t most) {
  const std::string_view field = take_field(line);
  const std::optional<double> value = to_double(field);
  if (!value || *value != std::floor(*value) || *value < double(least) || *value > double(most)) {
    reject("{} stands where a whole number from {} to {} belongs", excerpt(field), least, most);
  }
  return std::uint64_t(*value);
}

bool holds_data(std::string_view line) {
  const std::string_view field = take_field(line);
  return !field.empty() && !field.starts_with('%');
}

MatrixHeader parse_banner(std::string_view line) {
  std::string lower(line);
  for (char& c : lower) c = char(std::tolower(static_cast<unsigned char>(c)));
  std::string_view rest = lower;
  const bool sparse = take_field(rest) == "%%matrixmarket" && take_field(rest) == "matrix" &&
                      take_field(rest) == "coordinate";
  const std::string_view values = take_field(rest);
  const std::string_view shape = take_field(rest);
  if (!sparse || values == "complex" || (shape != "general" && shape != "symmetric")) {
    reject(
        "save a sparse matrix of real numbers, whose first line is '{} matrix coordinate real "
        "general' or '... symmetric'",
        kMatrixBanner);
  }
  return {.pattern = values == "pattern", .symmetric = shape == "symmetric"};
}

MatrixHeader read_header(Input& input) {
  MatrixHeader header = parse_banner(input.peek_line().value_or(""));
  std::optional<std::string_view> line;
  while ((line = input.peek_line()) && !holds_data(*line)) {
    header.unordered |= line->starts_with(kUnorderedComment);
    if (line->starts_with(kTableComment)) {
      std::string_view name = line->substr(kTableComment.size());
      header.table = table_named(take_field(name));
    }
    input.consume_line();
  }
  std::string_view sizes = line.value_or("");
  header.rows = take_integer(sizes, 0, index_of(kNoWord));
  header.columns = take_integer(sizes, 0, index_of(kNoWord));
  header.entries = take_integer(sizes, 0, std::uint64_t{1} << 53);
  input.consume_line();
  return header;
}

// The first cell of each row of a companion file, below its header if it has one.
std::vector<std::string> read_names(const std::filesystem::path& file, std::string_view heading,
                                    std::uint64_t size, const std::string& encoding) {
  if (!std::filesystem::is_regular_file(file)) {
    fail(ErrorCode::not_found, "a matrix needs {} beside it, with one {} a line", file.string(),
         heading);
  }
  TextReader text({file}, encoding);
  text.next_file();
  Input input(file, [&] { return text.read(); });
  CsvReader csv(input, '\t');
  std::vector<std::string> names;
  with_place(
      [&] {
        for (Row row = csv.next(); !row.empty(); row = csv.next()) names.emplace_back(row[0]);
      },
      [&] { return input.place(); });
  if (!names.empty() && names.front() == heading) names.erase(names.begin());
  if (names.size() != size) {
    fail(ErrorCode::bad_input,
         "{} has {} {}s, but its matrix needs {}; use the two files of one "
         "export",
         file.string(), names.size(), heading, size);
  }
  return names;
}

// Calls visit(row, column, value), with indices from 0.
template <class Visit>
void read_entries(Input& input, const MatrixHeader& header, const Visit& visit) {
  std::uint64_t entries = 0;
  for (auto line = input.peek_line(); line; input.consume_line(), line = input.peek_line()) {
    if (!holds_data(*line)) continue;
    std::string_view rest = *line;
    const std::uint64_t row = take_integer(rest, 1, header.rows) - 1;
    const std::uint64_t column = take_integer(rest, 1, header.columns) - 1;
    const auto value = header.pattern ? 1 : to_double(take_field(rest));
    if (!value || !take_field(rest).empty()) {
      reject("{} is no entry; write its row, its column and its value", excerpt(*line));
    }
    visit(row, column, checked_count(*value));
    ++entries;
  }
  if (entries != header.entries) {
    reject("the matrix has {} entries, but declares {}; the file is cut or altered", entries,
           header.entries);
  }
}

void read_whole_matrix(Input& input, const ImportOptions& options, Engine& engine, Sink& sink) {
  const MatrixHeader header = read_header(input);
  const bool square = header.rows == header.columns;
  const Table table =
      options.what.value_or(header.table.value_or(square ? Table::pairs : Table::sections));
  if (table == Table::words || (table != Table::sections && !square) ||
      (table != Table::pairs && header.symmetric)) {
    reject("a matrix of this shape cannot hold {}", name_of(table));
  }

  const auto names = [&](std::string_view suffix, std::string_view heading, std::uint64_t size) {
    return read_names(companion_of(input.name(), suffix), heading, size, options.encoding);
  };
  const std::vector<std::string> labels = names(kVocabularySuffix, "word", header.rows);
  std::vector<WordId> words;
  words.reserve(labels.size());
  for (const std::string& label : labels) words.push_back(intern_label(label, sink));

  if (table == Table::pairs) {
    if (header.unordered) engine.set_rules({.unordered = true});
    const bool mirror = header.symmetric && !engine.info().rules.unordered.value_or(false);
    read_entries(input, header, [&](std::size_t row, std::size_t column, double count) {
      sink.pair({words[row], words[column]}, count, std::nullopt);
      if (mirror && row != column) sink.pair({words[column], words[row]}, count, std::nullopt);
    });
  } else if (table == Table::sections) {
    const std::vector<std::string> disjuncts = names(kDisjunctsSuffix, "disjunct", header.columns);
    read_entries(input, header, [&](std::size_t row, std::size_t column, double count) {
      sink.section(words[row], parse_disjunct(disjuncts[column], sink), count);
    });
  } else {
    read_entries(input, header, [&](std::size_t row, std::size_t column, double weight) {
      sink.membership({words[row], sink.intern(word_of_label(labels[column]).text, true), weight});
    });
  }
}

}  // namespace

void read_matrix(Input& input, const ImportOptions& options, Engine& engine, Sink& sink) {
  with_place([&] { read_whole_matrix(input, options, engine, sink); },
             [&] { return input.place(); });
}

}  // namespace sheaf::formats
