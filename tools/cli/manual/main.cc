// sheaf_manual_writer FOLDER

#include <cstdio>

#include "cli/manual/manual.h"
#include "sheaf/formats.h"

int main(int argc, char** argv) try {
  using namespace sheaf::cli;
  using sheaf::formats::publish_file;
  if (argc != 2) fail_usage("name the folder to write to");
  const std::filesystem::path folder = argv[1];
  create_directories(folder);
  Settings settings;
  const auto commands = all_commands();
  const auto global = global_options(settings);
  publish_file(folder / "sheaf.1", man_page({commands, global}));
  publish_file(folder / "sheaf.bash", bash_completion({commands, global}));
  publish_file(folder / "_sheaf", zsh_completion({commands, global}));
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
