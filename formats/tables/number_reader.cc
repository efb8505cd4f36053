#include "formats/tables/number_reader.h"

#include <algorithm>
#include <cmath>

#include "base/scan.h"
#include "formats/reading/sink.h"

namespace sheaf::formats {
namespace {

constexpr std::array<std::string_view, 7> kGroupSeparators = {",", ".",      " ",     "'",
                                                              "’", "\u00A0", "\u202F"};
constexpr std::array<std::string_view, 7> kMissing = {"",     "NA",   "N/A", "#N/A",
                                                      "NULL", "null", "None"};

bool is_mark(char c) { return c == '.' || c == ','; }

std::size_t leading_digits(std::string_view text) {
  return std::ranges::find_if(text, [](char c) { return c < '0' || c > '9'; }) - text.begin();
}

// A number whose digits stand in groups of three.
struct Grouped {
  std::string plain;
  char separator;       // Its first byte.
  bool may_be_decimal;  // As 1,234 may.
};

std::optional<Grouped> as_grouped(std::string_view text) {
  const std::size_t lead = leading_digits(text);
  if (lead == 0 || lead > 3 || lead == text.size() || text[0] == '0') return std::nullopt;
  for (const std::string_view separator : kGroupSeparators) {
    std::string digits(text.substr(0, lead));
    std::string_view rest = text.substr(lead);
    while (rest.starts_with(separator) && leading_digits(rest.substr(separator.size())) == 3) {
      digits += rest.substr(separator.size(), 3);
      rest.remove_prefix(separator.size() + 3);
    }
    if (digits.size() == lead || !(rest.empty() || is_mark(rest[0]))) continue;
    const bool may_be_decimal = is_mark(separator[0]) && text.size() == lead + 4;
    return Grouped{digits.append(rest), separator[0], may_be_decimal};
  }
  return std::nullopt;
}

[[noreturn]] void reject_ambiguous(std::string_view cell) {
  reject("the '{}' in {} may be a decimal mark or a thousands separator; remove it, or write {}0",
         cell[cell.size() - 4], excerpt(cell), cell);
}

}  // namespace

bool NumberReader::is_number(std::string_view cell) {
  return to_double_with_comma(cell) || as_grouped(cell);
}

double NumberReader::count(std::string_view cell) {
  if (const auto whole = to_number<std::uint32_t>(cell)) return *whole;  // As nearly all are.

  const std::optional<Grouped> grouped = as_grouped(cell);
  if (!grouped) return checked_count(read_ungrouped(cell));

  const char separator = grouped->separator;
  if (grouped->may_be_decimal) {
    if (mark_ == separator) return read_ungrouped(cell);
    if (mark_ == 0) {
      if (separator != '.' || !point_is_usual_) reject_ambiguous(cell);
      if (doubtful_.empty()) doubtful_ = cell;
      return to_double(cell).value_or(0);
    }
  }
  if (is_mark(separator)) learn_mark(separator == '.' ? ',' : '.', cell);
  return checked_count(read_ungrouped(grouped->plain));
}

double NumberReader::mi(std::string_view cell) {
  if (std::ranges::find(kMissing, cell) != kMissing.end()) return kNoMi;
  const double mi = read_ungrouped(cell);
  return std::isfinite(mi) ? mi : kNoMi;
}

void NumberReader::check_decimal_mark() const {
  if (!doubtful_.empty() && mark_ != '.') reject_ambiguous(doubtful_);
}

double NumberReader::read_ungrouped(std::string_view cell) {
  const auto found = std::ranges::find_if(cell, is_mark);
  const char mark = found == cell.end() ? '\0' : *found;
  const auto value = mark == ',' ? to_double_with_comma(cell) : to_double(cell);
  if (!value) reject("{} is not a number; write it like 1234.5", excerpt(cell));
  if (mark != 0) learn_mark(mark, cell);
  return *value;
}

void NumberReader::learn_mark(char mark, std::string_view cell) {
  if (mark_ != 0 && mark != mark_) {
    reject(
        "{} does not fit the decimal '{}' of earlier numbers; use one decimal mark, and no "
        "thousands separators",
        excerpt(cell), mark_);
  }
  mark_ = mark;
}

}  // namespace sheaf::formats
