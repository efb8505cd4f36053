#include <algorithm>
#include <cmath>
#include <set>

#include "base/csv.h"
#include "base/scan.h"
#include "formats/tables/cells.h"
#include "formats/tables/matrix.h"

namespace sheaf::formats {
namespace {

constexpr std::string_view kMatrixBlanks = " \t\r\n";

struct MatrixHeader {
  bool pattern = false;
  bool symmetric = false;
  bool unordered = false;
  std::optional<Table> table{};
  std::uint64_t rows = 0;
  std::uint64_t columns = 0;
  std::uint64_t entries = 0;
  std::set<std::pair<std::size_t, std::size_t>> senses{};  // Rows and columns, from 0.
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
  const std::string lower = ascii_lower(line);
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

MatrixHeader read_header(TextWindow& input) {
  input.consume(std::min(input.peek(1).find_first_not_of(kMatrixBlanks), input.window().size()));
  MatrixHeader header = parse_banner(input.peek_line().value_or(""));
  std::optional<std::string_view> line;
  while ((line = input.peek_line()) && !holds_data(*line)) {
    header.unordered |= line->starts_with(kUnorderedComment);
    if (line->starts_with(kSenseComment)) {
      std::string_view place = line->substr(kSenseComment.size());
      const std::uint64_t row = take_integer(place, 1, index_of(kNoWord));
      header.senses.emplace(row - 1, take_integer(place, 1, index_of(kNoWord)) - 1);
    }
    if (line->starts_with(kTableComment)) {
      std::string_view name = line->substr(kTableComment.size());
      const auto* found = std::ranges::find(kTableNames, take_field(name));
      if (found == kTableNames.end())
        reject("{} names no table; mend or remove it", excerpt(*line));
      header.table = Table(found - kTableNames.begin());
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

// As GloVe writes its vocabulary: `the 120`.
bool ends_with_number(std::string_view name) {
  const std::size_t last = name.find_last_of(" ,;");
  return last != name.npos && to_double(name.substr(last + 1));
}

// The names in a companion file, below its header if it has one. Anything beside a name could be
// its id, and so is refused, unless the header calls it a count.
std::vector<std::string> read_names(const std::filesystem::path& file, std::string_view heading,
                                    std::uint64_t size, const std::string& encoding) {
  if (!std::filesystem::is_regular_file(file)) {
    fail(ErrorCode::not_found, "a matrix needs {} beside it, with one {} a line", file.string(),
         heading);
  }
  TextReader text({file}, encoding);
  text.next_file();
  TextWindow input(file, [&] { return text.read(); });
  CsvReader csv(input, '\t');
  std::vector<std::string> names;
  bool has_header = false;
  bool has_more = false;
  with_place(
      [&] {
        CsvRow row = csv.next();
        has_header = !row.empty() &&
                     (row[0] == heading || (row.size() > 1 && plain_heading(row[0]) == heading));
        const std::size_t width =
            has_header && row.size() > 1 && plain_heading(row[1]) == "count" ? 2 : 1;
        for (row = has_header ? csv.next() : row; !row.empty(); row = csv.next()) {
          names.emplace_back(row[0]);
          has_more |= row.size() > width;
        }
      },
      [&] { return input.place(); });
  if (has_more || (!has_header && !names.empty() && std::ranges::all_of(names, ends_with_number))) {
    fail(ErrorCode::bad_input,
         "{} holds more than {}s; give one a line, in the order of the matrix, without ids or "
         "counts",
         file.string(), heading);
  }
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
void read_entries(TextWindow& input, const MatrixHeader& header, const Visit& visit) {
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

}  // namespace

bool is_matrix(std::string_view head) {
  head.remove_prefix(std::min(head.find_first_not_of(kMatrixBlanks), head.size()));
  return ascii_lower(head.substr(0, kMatrixBanner.size())) == ascii_lower(kMatrixBanner);
}

Paths companions_of_matrix(const std::filesystem::path& matrix) {
  Paths files = {companion_of(matrix, kVocabularySuffix), companion_of(matrix, kDisjunctsSuffix)};
  std::error_code ignored;
  std::erase_if(files, [&](const auto& file) { return !is_regular_file(file, ignored); });
  return files;
}

bool is_matrix_companion(std::string_view name) {
  return std::ranges::any_of(std::array{kVocabularySuffix, kDisjunctsSuffix}, [&](auto suffix) {
    std::error_code ignored;
    return name.ends_with(suffix) &&
           std::filesystem::exists(
               std::string(name.substr(0, name.size() - suffix.size())) + ".mtx", ignored);
  });
}

void read_matrix(TextWindow& input, const ImportTarget& target) {
  const ImportOptions& options = target.options;
  Sink& sink = target.sink;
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
    if (header.unordered) sink.require_unordered();
    const bool mirror = header.symmetric && !sink.is_unordered();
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
      sink.membership({words[row], sink.intern(word_of_label(labels[column]).text, true), weight,
                       header.senses.contains({row, column})});
    });
  }
}

}  // namespace sheaf::formats
