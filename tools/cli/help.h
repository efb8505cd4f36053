// What --help prints.
#pragma once

#include "cli/command.h"

namespace sheaf::cli {

inline constexpr std::string_view kTagline = "count word pairs and learn a grammar on the GPU";
inline constexpr std::string_view kIntroduction =
    "A STORE is a folder that holds words, word pairs, sections and classes. Commands that add "
    "data create it. A FILE is a file, a folder, a compressed file, an archive, or - for standard "
    "input. Results go to standard output, and all else to standard error.";

// "[WORD]", "FILE...", "-o, --output PATH".
std::string spelled(const Argument& argument);
std::string spelled(const Option& option);

// "sheaf count STORE FILE... [FLAGS]".
std::string synopsis(const Syntax& syntax);

std::string overview_help(std::span<const CommandEntry> commands, std::span<const Option> global);
std::string command_help(const Syntax& syntax, std::span<const Option> global);

}  // namespace sheaf::cli
