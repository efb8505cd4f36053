// A file of ratings is a table with two columns of words and one of numbers. Which they are is
// decided once for the file, by its header where that names them, and else by what most rows hold.

#include "engine/evaluate/rating_file.h"

#include <algorithm>
#include <cmath>

#include "base/csv.h"
#include "base/rejection.h"
#include "base/scan.h"

namespace sheaf::evaluate {
namespace {

// The first that fits at least half as many lines as any other is meant.
constexpr std::string_view kSeparators = "\t;,| ";

struct RatingLine {
  std::uint64_t number;
  std::string_view text;
  std::vector<std::string> cells;

  std::string_view cell(std::size_t column) const {
    return column < cells.size() ? std::string_view(cells[column]) : "";
  }
};

struct RatingColumns {
  std::size_t a = 0;
  std::size_t b = 0;
  std::size_t value = 0;
};

std::optional<double> to_finite(std::string_view cell) {
  const std::optional<double> number = to_double_with_comma(cell);
  return number && std::isfinite(*number) ? number : std::nullopt;
}

bool has_number(const RatingLine& line) {
  return std::ranges::any_of(line.cells, [](auto& cell) { return to_finite(cell).has_value(); });
}

bool could_be_rating(const RatingLine& line) { return line.cells.size() >= 3 && has_number(line); }

// Without those that are blank or comments. Each is split alone, as a title need not be valid CSV.
std::vector<RatingLine> lines_of(std::string_view text) {
  std::vector<std::vector<RatingLine>> splits;
  std::vector<std::ptrdiff_t> fits;
  for (const char separator : kSeparators) {
    std::vector<RatingLine>& lines = splits.emplace_back();
    std::string_view rest = text;
    for (std::uint64_t number = 1; !rest.empty(); ++number) {
      const std::string_view line = take_line(rest);
      if (line.find_first_not_of("\t;,| \"") == line.npos || line.starts_with('#')) continue;
      lines.push_back({number, line, first_csv_row(line, separator)});
    }
    fits.push_back(std::ranges::count_if(lines, could_be_rating));
  }
  std::size_t chosen = 0;
  while (2 * fits[chosen] < std::ranges::max(fits)) ++chosen;
  return std::move(splits[chosen]);
}

// The first two columns of words, and the first column of numbers after them, or else the one
// before them. Only the later lines are asked, since a title and a header come first.
std::optional<RatingColumns> columns_by_content(std::span<const RatingLine> lines) {
  std::vector<RatingLine> rows;
  std::ranges::copy_if(lines, std::back_inserter(rows), could_be_rating);
  if (rows.empty()) return std::nullopt;
  const auto later = std::span(rows).subspan(rows.size() / 2);
  std::vector<std::size_t> words;
  std::vector<std::size_t> numbers;
  for (std::size_t column = 0; column < later.front().cells.size(); ++column) {
    const auto holds = [&](const auto& test) {
      return std::ranges::any_of(later,
                                 [&](const RatingLine& row) { return test(row.cell(column)); });
    };
    const auto is_word = [](std::string_view cell) { return !cell.empty() && !to_finite(cell); };
    if (words.size() < 2 && holds(is_word)) {
      words.push_back(column);
    } else if (holds([](std::string_view cell) { return to_finite(cell).has_value(); })) {
      numbers.push_back(column);
    }
  }
  if (words.size() < 2 || numbers.empty()) return std::nullopt;
  return RatingColumns{words[0], words[1],
                       *std::min(std::ranges::upper_bound(numbers, words[1]), numbers.end() - 1)};
}

// Lets the header's names overrule the content. R gives its row names no heading, so the headings
// may stand `shift` columns to the left of their cells.
void follow_header(const RatingLine& header, std::size_t shift, RatingColumns& columns) {
  const auto find = [&](std::initializer_list<std::string_view> names, std::size_t& column) {
    const auto found = std::ranges::find_if(header.cells, [&](const std::string& cell) {
      return std::ranges::count(names, plain_heading(cell)) != 0;
    });
    if (found != header.cells.end()) column = found - header.cells.begin() + shift;
  };
  find({"word1", "w1"}, columns.a);
  find({"word2", "w2"}, columns.b);
  find({"similarity", "sim", "score", "rating", "mean"}, columns.value);
}

void add_ratings(std::string_view text, const std::string& name, std::vector<Rating>& ratings) {
  const std::vector<RatingLine> lines = lines_of(text);
  const std::optional<RatingColumns> found = columns_by_content(lines);
  if (!found) {
    fail(ErrorCode::bad_input,
         "{} has no ratings; give rows of two words and a number, such as `cat dog 7.5`", name);
  }
  RatingColumns columns = *found;
  const auto is_rating = [&](const RatingLine& line) {
    return !line.cell(columns.a).empty() && !line.cell(columns.b).empty() &&
           to_finite(line.cell(columns.value));
  };
  const auto names_words = [](const RatingLine& line) {
    return std::ranges::any_of(line.cells,
                               [](auto& cell) { return plain_heading(cell) == "word1"; });
  };
  const auto could_be_header = [&](const RatingLine& line) {
    if (line.cells.size() > lines.back().cells.size() || line.cell(columns.b).empty()) return false;
    // pandas heads columns without names 0, 1, 2.
    return (to_finite(line.cell(columns.a)) == 0 && to_finite(line.cell(columns.b)) == 1) ||
           (line.cells.size() >= 3 && !is_rating(line) && !to_finite(line.cell(0)));
  };

  // The heading ends with the header, so that a broken first row does not pass for part of it. A
  // title such as "MEN dataset 2014" reads as a rating, but then a header follows it.
  auto first = std::ranges::find_if(lines, is_rating);
  const bool titled = first == lines.begin() && lines.size() > 2 && !has_number(lines[1]);
  const auto limit = first == lines.end() ? first : first + (titled ? 2 : 1);
  auto header = std::find_if(lines.begin(), limit, names_words);
  if (header == limit) header = std::find_if(lines.begin(), limit, could_be_header);
  if (header != limit) {
    first = header + 1;
    const bool row_names =
        header->cells.size() + 1 == lines.back().cells.size() && to_finite(lines.back().cell(0));
    follow_header(*header, row_names ? 1 : 0, columns);
  }

  for (const RatingLine& line : std::span(first, lines.end())) {
    if (std::ranges::find(lines.begin(), first, line.cells, &RatingLine::cells) != first &&
        !line.cells.empty())
      continue;
    const std::optional<double> value = to_finite(line.cell(columns.value));
    if (!value && !line.cell(columns.value).empty()) {
      fail(ErrorCode::bad_input, "{}:{}: {} stands where a rating belongs; mend or remove the line",
           name, line.number, excerpt(line.cell(columns.value)));
    }
    if (!value || !is_rating(line)) {
      fail(
          ErrorCode::bad_input,
          "{}:{}: {} is not two words and a rating; mend it, or begin it with # if it is a comment",
          name, line.number, excerpt(line.text));
    }
    ratings.push_back({line.cells[columns.a], line.cells[columns.b], *value});
  }
}

}  // namespace

std::vector<Rating> read_ratings(const Paths& paths, const std::string& encoding) {
  std::vector<Rating> ratings;
  TextReader reader(paths, encoding);
  while (reader.next_file()) {
    std::string text;
    for (std::string_view piece; !(piece = reader.read()).empty();) text += piece;
    add_ratings(text, reader.name(), ratings);
  }
  return ratings;
}

}  // namespace sheaf::evaluate
