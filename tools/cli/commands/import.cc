#include "cli/command.h"

namespace sheaf::cli {

void import_command(const Run& run) {
  Syntax syntax{"import", "Add the counts of tables, matrices, dumps or OpenCog's atoms",
                "It adds all of them or none, and skips what the store has imported. An empty "
                "store keeps the files' MI; otherwise MI "
                "is computed anew.",
                "sheaf import my.store pairs.tsv"};
  std::filesystem::path store;
  Paths paths;
  formats::ImportOptions options;
  add_new_or_old_store(syntax, store);
  syntax.argument(files("PATH", paths), "Files, folders, databases, or - for standard input.")
      .repeats = true;
  add_flags(syntax, options);
  syntax.flag("--format").value = one_of(formats::import_formats(), options.format);

  run(syntax, [&](Session& session) {
    options.observer = session.observer();
    const auto [report, info] = session.change(store, Change::add, [&](Engine& engine) {
      return formats::import_files(engine, paths, options);
    });
    print_change(session, json_of(report), "Imported " + formats::describe(report), info);
  });
}

}  // namespace sheaf::cli
