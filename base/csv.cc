#include "base/csv.h"

#include <algorithm>
#include <utility>

#include "base/rejection.h"
#include "base/scan.h"

namespace sheaf {
namespace {

bool is_blank(char c) { return c == ' ' || c == '\t'; }
auto is_line_end(auto c) { return c == '\n' || c == '\r'; }

inline std::size_t bare_size(std::string_view text, char separator, char other, char quote) {
  return find_stop(text, 0, [&](auto c) {
    return c == separator || c == other || c == quote || is_line_end(c);
  });
}

}  // namespace

void append_csv_field(std::string& row, std::string_view text, char separator) {
  const bool padded = !text.empty() && (is_blank(text.front()) || is_blank(text.back()));
  if (!padded && !text.starts_with(kByteOrderMark) &&
      bare_size(text, separator, separator, '"') == text.size()) {
    row += text;
    return;
  }
  row += '"';
  for (const char c : text) row.append(c == '"' ? 2 : 1, c);
  row += '"';
}

std::size_t CsvSplitter::split(std::string_view text, bool ends_file) {
  fields_.clear();
  first_gap_ = text.npos;
  hides_structure_ = false;
  std::string_view rest = text;
  if (begins(rest, kByteOrderMark)) rest.remove_prefix(kByteOrderMark.size());
  for (bool more = true; more;) {
    skip_padding(rest);
    const bool quoted = rest.starts_with('"') && quoting_ != Quoting::none;
    const auto field = quoted ? take_quoted(rest) : take_bare(rest);
    if (!ends_file && (!field || rest.empty())) return 0;
    if (!field || (!rest.empty() && !is_line_end(rest[0]) && !is_separator(rest[0]))) {
      reject(
          "a quote is out of place or never closed; put a field that holds \" in quotes, and "
          "write each \" in it twice");
    }
    if (quoted || !field->empty() || separator_ != ' ') {
      fields_.emplace_back(field->data(), field->size());
    } else {
      first_gap_ = std::min(first_gap_, fields_.size());
    }
    more = !rest.empty() && is_separator(rest[0]);
    if (!rest.empty()) rest.remove_prefix(1);
  }
  while (!fields_.empty() && fields_.back().empty()) fields_.pop_back();
  return text.size() - rest.size();
}

inline bool CsvSplitter::is_separator(char c) const {
  return c == separator_ || c == other_separator_;
}

inline bool CsvSplitter::is_padding(char c) const { return is_blank(c) && !is_separator(c); }

inline void CsvSplitter::skip_padding(std::string_view& text) const {
  while (!text.empty() && is_padding(text.front())) text.remove_prefix(1);
}

inline std::string_view CsvSplitter::take_bare(std::string_view& text) const {
  std::string_view field(text.data(), bare_size(text, separator_, other_separator_, bare_stop_));
  text.remove_prefix(field.size());
  while (!field.empty() && is_padding(field.back())) field.remove_suffix(1);
  return field;
}

// Empty if the text ends before the closing quote.
[[gnu::always_inline]] inline std::optional<std::string_view> CsvSplitter::take_quoted(
    std::string_view& text) {
  std::string& field = unquoted_.emplace_front();
  while (true) {
    const std::size_t quote = text.find('"', 1);
    if (quote == text.npos) return std::nullopt;
    field += text.substr(1, quote - 1);
    if (quoting_ == Quoting::backslashed && text[quote - 1] == '\\') {
      field.back() = '"';
      text.remove_prefix(quote);
      continue;
    }
    text.remove_prefix(quote + 1);
    if (!text.starts_with('"')) break;
    field += '"';
  }
  hides_structure_ |=
      std::ranges::any_of(field, [&](char c) { return is_separator(c) || is_line_end(c); });
  skip_padding(text);
  return field;
}

CsvRow CsvReader::next() {
  do {
    input_.consume(row_size_);
    splitter_.release();
    while ((row_size_ = splitter_.split(input_.window(), input_.ended())) == 0) {
      if (input_.ended()) return {};
      input_.grow();
    }
  } while (splitter_.row().empty());
  return splitter_.row();
}

std::vector<std::string> first_csv_row(std::string_view text, char separator, Quoting quoting) {
  TextWindow input("", [&] { return std::exchange(text, ""); });
  CsvReader reader(input, separator, quoting);
  try {
    const CsvRow row = reader.next();
    return {row.begin(), row.end()};
  } catch (const Rejection&) {
    return {};
  }
}

std::string plain_heading(std::string_view cell) {
  std::string heading = ascii_lower(cell);
  std::erase_if(heading,
                [](char c) { return std::string_view(" _-.#").find(c) != std::string_view::npos; });
  return heading;
}

}  // namespace sheaf
