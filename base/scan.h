// Bytes and numbers, for the inner loops of readers.
#pragma once

#include <algorithm>
#include <charconv>
#include <cstring>
#include <experimental/simd>
#include <optional>
#include <string>
#include <string_view>

namespace sheaf {

// The first byte from `at` on that `stops`, or the size. `stops` takes a byte or a vector of them:
// tokens are short and their sizes vary, so a loop over bytes would mispredict the end of each.
[[gnu::always_inline]] inline std::size_t find_stop(std::string_view text, std::size_t at,
                                                    const auto& stops) {
  using Bytes = std::experimental::native_simd<char>;
  for (; at + Bytes::size() <= text.size(); at += Bytes::size()) {
    const auto found = stops(Bytes(&text[at], std::experimental::element_aligned));
    if (any_of(found)) return at + find_first_set(found);
  }
  while (at < text.size() && !stops(text[at])) ++at;
  return at;
}

// As `starts_with`, but for a constant this compiles to a few loads and no call.
[[gnu::always_inline]] inline bool begins(std::string_view text, std::string_view prefix) {
  return text.size() >= prefix.size() &&
         std::memcmp(text.data(), prefix.data(), prefix.size()) == 0;
}

constexpr bool is_ascii_space(char byte) { return byte == ' ' || (byte >= '\t' && byte <= '\r'); }

// Also true of an empty text.
inline bool is_all_digits(std::string_view text) {
  return text.find_first_not_of("0123456789") == text.npos;
}

// The whole of `text` as a number, in which a decimal mark is a point.
template <class Number>
std::optional<Number> to_number(std::string_view text) {
  Number number{};
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  return error == std::errc{} && end == text.data() + text.size() ? std::optional(number)
                                                                  : std::nullopt;
}

// Also takes a plus sign.
inline std::optional<double> to_double(std::string_view text) {
  return to_number<double>(text.substr(text.starts_with('+') ? 1 : 0));
}

inline std::optional<double> to_double_with_comma(std::string_view text) {
  std::string with_point(text);
  std::ranges::replace(with_point, ',', '.');
  return to_double(with_point);
}

inline std::string ascii_lower(std::string_view text) {
  std::string lower(text);
  for (char& c : lower) c = c >= 'A' && c <= 'Z' ? char(c - 'A' + 'a') : c;
  return lower;
}

}  // namespace sheaf
