#include "cli/text.h"

#include <fmt/format.h>
#include <unicode/uchar.h>
#include <unicode/utf8.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

namespace sheaf::cli {
namespace {

// Visits each character with its bytes. A byte that is not UTF-8 is a negative character.
template <class Visit>
void for_each_character(std::string_view text, const Visit& visit) {
  const auto* bytes = reinterpret_cast<const std::uint8_t*>(text.data());
  for (std::size_t end = 0; end < text.size();) {
    const std::size_t begin = end;
    UChar32 character = 0;
    U8_NEXT(bytes, end, text.size(), character);
    visit(character, text.substr(begin, end - begin));
  }
}

bool is_plain(char byte) { return byte >= ' ' && byte <= '~'; }

bool commands_terminal(UChar32 character) {
  return (U_GET_GC_MASK(character) & (U_GC_CC_MASK | U_GC_ZL_MASK | U_GC_ZP_MASK)) != 0 ||
         u_hasBinaryProperty(character, UCHAR_BIDI_CONTROL) != 0;
}

std::string escape_of(UChar32 character) {
  if (character == '\n') return "\\n";
  if (character == '\t') return "\\t";
  return character < 0x80 ? fmt::format("\\x{:02x}", character)
                          : fmt::format("\\u{:04x}", character);
}

std::size_t columns_of(UChar32 character) {
  constexpr UChar32 kSoftHyphen = 0xAD;  // A format character that terminals show.
  const bool is_mark =
      (U_GET_GC_MASK(character) & (U_GC_MN_MASK | U_GC_ME_MASK | U_GC_CF_MASK)) != 0;
  if (is_mark && character != kSoftHyphen) return 0;
  const int width = u_getIntPropertyValue(character, UCHAR_EAST_ASIAN_WIDTH);
  return width == U_EA_WIDE || width == U_EA_FULLWIDTH ? 2 : 1;
}

}  // namespace

std::string printable(std::string_view text, std::string_view kept) {
  if (std::ranges::all_of(text, is_plain)) return std::string(text);
  std::string shown;
  for_each_character(text, [&](UChar32 character, std::string_view bytes) {
    if (character < 0) {
      for (const unsigned char byte : bytes) shown += fmt::format("\\x{:02x}", byte);
    } else if (commands_terminal(character) && kept.find(bytes) == std::string_view::npos) {
      shown += escape_of(character);
    } else {
      shown += bytes;
    }
  });
  return shown;
}

std::size_t columns_of(std::string_view text) {
  if (std::ranges::all_of(text, is_plain)) return text.size();
  std::size_t columns = 0;
  for_each_character(text, [&](UChar32 character, auto) { columns += columns_of(character); });
  return columns;
}

bool has_letter(std::string_view text) {
  bool found = false;
  for_each_character(text, [&](UChar32 character, auto) { found |= u_isalpha(character) != 0; });
  return found;
}

std::string grouped(double number) {
  std::string text = fmt::format("{:.16g}", number);
  if (number != std::floor(number)) text = fmt::format("{:.10g}", number);
  if (text.find('e') != std::string::npos) return text;
  const std::size_t first_digit = number < 0 ? 1 : 0;
  for (std::size_t at = std::min(text.find('.'), text.size()); at > first_digit + 3;) {
    text.insert(at -= 3, ",");
  }
  return text;
}

std::string plural(double number, std::string_view noun) {
  const char* ending = noun.ends_with('s') ? "es" : "s";
  return fmt::format("{} {}{}", grouped(number), noun, number == 1 ? "" : ending);
}

std::string in_bytes(double bytes) {
  constexpr std::array kUnits = {"B", "KiB", "MiB", "GiB", "TiB"};
  std::size_t unit = 0;
  for (; bytes >= 1024 && unit + 1 < kUnits.size(); ++unit) bytes /= 1024;
  return fmt::format("{:.{}f} {}", bytes, unit == 0 ? 0 : 1, kUnits[unit]);
}

std::string rounded(double score) { return std::isnan(score) ? "-" : fmt::format("{:.3f}", score); }

}  // namespace sheaf::cli
