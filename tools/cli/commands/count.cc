#include "cli/command.h"

namespace sheaf::cli {

void count_command(const Run& run) {
  Syntax syntax{"count", "Count the word pairs of text into a store",
                "Ends with an MI pass and a checkpoint. The store knows each input by its "
                "content, so running the same command again skips what is finished and goes on "
                "with the rest. Case, wall, window, weight and order are fixed at the first count.",
                "sheaf count my.store novels/"};
  std::filesystem::path store;
  Paths paths;
  FileOptions options;
  MiPass mi = MiPass::all;
  bool remove = false;
  add_new_or_old_store(syntax, store);
  add_inputs(syntax, paths);
  add_flags(syntax, options);
  syntax.option("--mi", value_of(mi, {}),
                "Compute the MI of all pairs (the default), of those that changed, or of none.");
  syntax
      .option("--remove", on(remove),
              "Take counted files out again, with the flags that they were counted by.")
      .excludes = "--again";

  run(syntax, [&](Session& session) {
    if (remove) session.read(store);  // It must be there.
    const auto [report, info] = session.change(store, Change::read_files, [&](Engine& engine) {
      return remove ? engine.remove_files(paths, options.text, mi)
                    : engine.count_files(paths, options, mi);
    });
    print_change(session, json_of(report), (remove ? "Removed " : "Counted ") + describe(report),
                 info);
  });
}

}  // namespace sheaf::cli
