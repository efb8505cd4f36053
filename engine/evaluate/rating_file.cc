#include "engine/evaluate/rating_file.h"

#include <csv.h>

#include <algorithm>
#include <charconv>
#include <cmath>

#include "engine/text/syntax.h"

namespace sheaf::evaluate {
namespace {

using Fields = std::vector<std::string>;

// Of two that fit a file equally well, the earlier is meant.
constexpr std::string_view kSeparators = "\t;,| ";

struct Line {
  std::uint64_t number;
  Fields fields;
  std::optional<Rating> rating;
};

// The fields that are not empty.
Fields split(std::string_view line, char separator) {
  const auto keep = [](void* text, std::size_t size, void* fields) {
    if (size > 0) static_cast<Fields*>(fields)->emplace_back(static_cast<char*>(text), size);
  };
  Fields fields;
  csv_parser parser;
  csv_init(&parser, 0);
  csv_set_delim(&parser, separator);
  csv_parse(&parser, line.data(), line.size(), keep, nullptr, &fields);
  csv_fini(&parser, keep, nullptr, &fields);
  csv_free(&parser);
  return fields;
}

std::optional<double> to_number(std::string text) {
  std::ranges::replace(text, ',', '.');
  if (text.starts_with('+')) text.erase(0, 1);
  double number = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  const bool whole = error == std::errc{} && end == text.data() + text.size();
  return whole && std::isfinite(number) ? std::optional(number) : std::nullopt;
}

// Two words and the first number after them, or else the number before them. A row's own number may
// come first.
std::optional<Rating> rating_of(const Fields& fields) {
  if (fields.size() < 3) return std::nullopt;
  const std::optional<double> leading = to_number(fields[0]);
  const std::size_t first = leading && (fields.size() > 3 || !to_number(fields[2])) ? 1 : 0;
  for (std::size_t i = first + 2; i < fields.size(); ++i) {
    if (const auto value = to_number(fields[i])) {
      return Rating{fields[first], fields[first + 1], *value};
    }
  }
  if (!leading || fields.size() > 3) return std::nullopt;
  return Rating{fields[1], fields[2], *leading};
}

// Without those that are blank or comments.
std::vector<Line> lines_of(std::string_view text, char separator) {
  std::vector<Line> lines;
  for (std::uint64_t number = 1; !text.empty(); ++number) {
    const std::string_view line = text.substr(0, text.find_first_of("\r\n"));
    text.remove_prefix(line.size());
    text.remove_prefix(text.starts_with("\r\n") ? 2 : std::min<std::size_t>(text.size(), 1));
    Fields fields = split(line, separator);
    if (fields.empty() || line.starts_with('#')) continue;
    std::optional<Rating> rating = rating_of(fields);
    lines.push_back({number, std::move(fields), std::move(rating)});
  }
  return lines;
}

bool is_rating(const Line& line) { return line.rating.has_value(); }

bool is_header(const Line& line) {
  const auto is_number = [](const std::string& field) { return to_number(field).has_value(); };
  return line.fields.size() >= 3 && std::ranges::none_of(line.fields, is_number);
}

std::vector<Line> lines_of(std::string_view text) {
  std::vector<Line> best;
  for (const char separator : kSeparators) {
    std::vector<Line> lines = lines_of(text, separator);
    if (std::ranges::count_if(lines, is_rating) > std::ranges::count_if(best, is_rating)) {
      best = std::move(lines);
    }
  }
  return best;
}

// The heading ends with the header, so that a broken first row does not pass for part of it.
std::size_t heading_size(const std::vector<Line>& lines) {
  const auto first = std::ranges::find_if(lines, is_rating);
  // A title such as "MEN dataset 2014" reads as a rating, but then a header follows it.
  if (first == lines.begin() && lines.size() > 2 && is_header(lines[1])) return 2;
  const auto header = std::find_if(lines.begin(), first, [&](const Line& line) {
    return is_header(line) && line.fields.size() <= first->fields.size();
  });
  return (header == first ? first : header + 1) - lines.begin();
}

void add_ratings(std::string_view text, const std::string& name, std::vector<Rating>& ratings) {
  const std::vector<Line> lines = lines_of(text);
  if (lines.empty()) {
    fail(ErrorCode::bad_input,
         "{} has no ratings; give rows of two words and a number, such as `cat dog 7.5`", name);
  }
  const auto heading = std::span(lines).first(heading_size(lines));
  for (const Line& line : std::span(lines).subspan(heading.size())) {
    if (line.rating) {
      ratings.push_back(*line.rating);
    } else if (std::ranges::find(heading, line.fields, &Line::fields) == heading.end()) {
      text::Place{name, line.number}.refuse(
          "this is not two words and a rating; mend it, or begin it with # if it is a comment");
    }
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
