#include "cli/command.h"
#include "cli/results.h"

namespace sheaf::cli {
namespace {

class ImportCommand final : public Command {
  Syntax declare() override {
    Syntax syntax{"import", "Add the counts of tables, matrices, dumps or OpenCog's atoms",
                  "It adds all of them or none, and skips what the store has imported. An empty "
                  "store keeps the files' MI; otherwise MI "
                  "is computed anew.",
                  "sheaf import my.store pairs.tsv"};
    add_new_or_old_store(syntax, store_);
    syntax.argument(files("PATH", paths_), "Files, folders, databases, or - for standard input.")
        .repeats = true;
    add_flags(syntax, options_);
    syntax.flag("--format").value = one_of(formats::import_formats(), options_.format);
    return syntax;
  }

  void run(Session& session) override {
    options_.observer = session.observer();
    formats::Report report;
    const Info info = session.change(store_, Change::add, [&](Engine& engine) {
      report = formats::import_files(engine, paths_, options_);
    });
    print_change(session, json_of(report), "Imported " + formats::describe(report), info);
  }

  std::filesystem::path store_;
  Paths paths_;
  formats::ImportOptions options_;
};

}  // namespace

std::unique_ptr<Command> make_import() { return std::make_unique<ImportCommand>(); }

}  // namespace sheaf::cli
