// Words and numbers as a person reads them on a terminal.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace sheaf::cli {

// Spells out control characters, direction overrides and bytes that are not UTF-8 as backslash
// escapes, so that no text can command the terminal. The characters in `kept` stay as they are.
std::string printable(std::string_view text, std::string_view kept = "");

// The columns that printable text takes: two for a wide character, none for a combining mark.
std::size_t columns_of(std::string_view text);

bool has_letter(std::string_view text);

std::string grouped(double number);                        // 1,234,567.5
std::string plural(double number, std::string_view noun);  // 1 class, 45 classes
std::string in_bytes(double bytes);                        // 1.5 GiB
std::string rounded(double score);                         // 2.531, or - for a NaN

}  // namespace sheaf::cli
