#include "cli/command.h"

namespace sheaf::cli {

std::vector<CommandEntry> all_commands() {
  std::vector<CommandEntry> entries;
  const auto add = [&](std::string_view group, std::initializer_list<decltype(&make_mi)> makers) {
    for (const auto make : makers) {
      auto command = make();
      Syntax syntax = command->declare();
      entries.push_back({group, std::move(command), std::move(syntax)});
    }
  };
  add("Count", {make_count, make_mi, make_trim, make_pairs, make_info, make_inputs, make_tokenize});
  add("Learn", {make_learn, make_parse, make_sections, make_similar, make_vectors, make_cluster,
                make_substitute, make_evaluate, make_report});
  add("Move and keep data",
      {make_export, make_import, make_merge, make_snapshot, make_verify, make_salvage});
  add("Devices", {make_devices, make_kernel});
  return entries;
}

}  // namespace sheaf::cli
