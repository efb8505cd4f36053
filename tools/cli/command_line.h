// Reading the command line. This is the only part that uses CLI11.
#pragma once

#include "cli/syntax.h"

namespace sheaf::cli {

using Words = std::vector<std::string>;

// Takes the options up to the first word that is none of them, and returns the words from there on.
Words take_leading_options(std::span<const Option> options, const Words& words);

// Gives the words to the syntax's options and arguments. Anything wrong is a usage error.
void take_all(const Syntax& syntax, const Words& words);

// "; did you mean X?" if one of the names is a near miss, else nothing.
std::string suggestion(std::string_view typed, std::span<const std::string> names);

}  // namespace sheaf::cli
