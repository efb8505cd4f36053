// All that the file of one command needs.
#pragma once

#include <fmt/format.h>

#include <memory>

#include "cli/flags.h"
#include "cli/session.h"
#include "cli/syntax.h"
#include "cli/table.h"
#include "cli/text.h"

namespace sheaf::cli {

class Command {
 public:
  virtual ~Command() = default;

  // Binds the arguments and flags to the command's own members.
  virtual Syntax declare() = 0;
  virtual void run(Session& session) = 0;
};

struct CommandEntry {
  std::string_view group;  // The heading that the help lists it under.
  std::unique_ptr<Command> command;
  Syntax syntax;
};

// In the order of the help.
std::vector<CommandEntry> all_commands();

std::unique_ptr<Command> make_cluster(), make_count(), make_devices(), make_evaluate(),
    make_export(), make_import(), make_info(), make_inputs(), make_kernel(), make_learn(),
    make_merge(), make_mi(), make_pairs(), make_parse(), make_report(), make_salvage(),
    make_sections(), make_similar(), make_snapshot(), make_substitute(), make_tokenize(),
    make_trim(), make_vectors(), make_verify();

}  // namespace sheaf::cli
