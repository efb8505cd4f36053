// Files of records, of which one field is text: JSON Lines, and tables with a header.
//
// The readers take text with LF line ends. They throw a Rejection, with the window at the start of
// the record that it is about.
#pragma once

#include <functional>
#include <optional>
#include <span>
#include <string>

#include "base/text_window.h"

namespace sheaf::text {

// Gives the field of the next record, valid until the next call, or nothing at the end. A field
// that is null or absent is empty.
using FieldSource = std::function<std::optional<std::string_view>()>;

// Both keep `input`. An empty `field` is refused, with a list of those that there are.
FieldSource json_fields(TextWindow& input, std::string field);
FieldSource table_fields(TextWindow& input, const std::string& field);

// Whether a line is the header of a table with several columns, `field` among them.
bool is_header_with(std::string_view line, const std::string& field);

[[noreturn]] void reject_absent_field(std::string_view field, std::span<const std::string> fields,
                                      std::string_view or_else = "");

}  // namespace sheaf::text
