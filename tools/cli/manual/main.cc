// sheaf_manual_writer FOLDER

#include <cstdio>

#include "cli/manual/manual.h"
#include "cli/whole_file.h"

int main(int argc, char** argv) try {
  using namespace sheaf::cli;
  if (argc != 2) fail_usage("name the folder to write to");
  const std::filesystem::path folder = argv[1];
  create_directories(folder);
  Settings settings;
  const auto commands = all_commands();
  const auto global = global_options(settings);
  write_whole_file(folder / "sheaf.1", man_page({commands, global}));
  write_whole_file(folder / "sheaf.bash", bash_completion({commands, global}));
  write_whole_file(folder / "_sheaf", zsh_completion({commands, global}));
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
