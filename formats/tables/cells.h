// How words and disjuncts are spelled in the cells of a table.
#pragma once

#include "formats/reading/sink.h"
#include "sheaf/formats.h"

namespace sheaf::formats {

constexpr std::string_view name_of(Table table) { return kTableNames[std::size_t(table)]; }

// Puts an apostrophe before text that a spreadsheet would run as a formula, and before text that
// would read as such a guarded one. A lone sign is no formula.
std::string guard_formula(std::string text);
std::string_view unguard_formula(std::string_view cell);

// Each word's label, as it stands in a connector: a space or backslash gets a backslash.
std::vector<std::string> connector_labels(std::span<const Word> words);

// `the- sat+`, or `#` and the hash.
std::string disjunct_text(const Disjunct& disjunct, std::span<const std::string> labels);
Disjunct parse_disjunct(std::string_view text, Sink& sink);

WordId intern_label(std::string_view label, Sink& sink);

}  // namespace sheaf::formats
