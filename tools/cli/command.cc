#include "cli/command.h"

namespace sheaf::cli {

Command cluster_command, count_command, devices_command, evaluate_command, export_command,
    import_command, info_command, inputs_command, kernel_command, learn_command, merge_command,
    mi_command, pairs_command, parse_command, report_command, salvage_command, sections_command,
    similar_command, snapshot_command, substitute_command, tokenize_command, trim_command,
    vectors_command, verify_command;

std::vector<CommandEntry> all_commands() {
  std::vector<CommandEntry> entries;
  const auto add = [&](std::string_view group, std::initializer_list<Command*> commands) {
    for (Command* command : commands) {
      command([&](Syntax& syntax, const Work& /*work*/) {
        for (Argument& argument : syntax.arguments) argument.value.take = {};
        for (Option& option : syntax.options) option.value.take = {};
        entries.push_back({group, command, std::move(syntax)});
      });
    }
  };
  add("Count", {count_command, mi_command, trim_command, pairs_command, info_command,
                inputs_command, tokenize_command});
  add("Learn", {learn_command, parse_command, sections_command, similar_command, vectors_command,
                cluster_command, substitute_command, evaluate_command, report_command});
  add("Move and keep data", {export_command, import_command, merge_command, snapshot_command,
                             verify_command, salvage_command});
  add("Devices", {devices_command, kernel_command});
  return entries;
}

}  // namespace sheaf::cli
