// All that the file of one command needs.
#pragma once

#include <fmt/format.h>

#include "cli/results.h"

namespace sheaf::cli {

// A command is one function, in commands/NAME.cc. It binds a Syntax to its own variables, and hands
// that to `run` with its work. `run` then reads the command line into them and does the work, or
// only notes the syntax, for the help.
using Work = std::function<void(Session&)>;
using Run = std::function<void(Syntax&, const Work&)>;
using Command = void(const Run& run);

struct CommandEntry {
  std::string_view group;  // The heading that the help lists it under.
  Command* command;
  Syntax syntax;  // To be shown alone: its values take nothing.
};

// In the order of the help.
std::vector<CommandEntry> all_commands();

}  // namespace sheaf::cli
