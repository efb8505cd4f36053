// The man page and the shell completions, made from the commands' declarations.
#pragma once

#include "cli/help.h"

namespace sheaf::cli {

struct Declarations {
  std::span<const CommandEntry> commands;
  std::span<const Option> global;
};

std::string man_page(const Declarations& all);
std::string bash_completion(const Declarations& all);
std::string zsh_completion(const Declarations& all);

// Puts a backslash before each of the `special` characters.
std::string escaped(std::string_view text, std::string_view special);

}  // namespace sheaf::cli
