// Searches for the inner loops of readers.
#pragma once

#include <cstring>
#include <experimental/simd>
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

inline std::string ascii_lower(std::string_view text) {
  std::string lower(text);
  for (char& c : lower) c = c >= 'A' && c <= 'Z' ? char(c - 'A' + 'a') : c;
  return lower;
}

}  // namespace sheaf
