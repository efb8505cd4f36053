#include "cli/command.h"
#include "cli/results.h"

namespace sheaf::cli {
namespace {

class CountCommand final : public Command {
  Syntax declare() override {
    Syntax syntax{
        "count", "Count the word pairs of text into a store",
        "Ends with an MI pass and a checkpoint. The store knows each input by its "
        "content, so running the same command again skips what is finished and goes on "
        "with the rest. Case, wall, window, weight and order are fixed at the first count.",
        "sheaf count my.store novels/"};
    add_new_or_old_store(syntax, store_);
    add_inputs(syntax, paths_);
    add_flags(syntax, options_);
    syntax.option("--mi", value_of(mi_, {}),
                  "Compute the MI of all pairs (the default), of those that changed, or of none.");
    syntax
        .option("--remove", on(remove_),
                "Take counted files out again, with the flags that they were counted by.")
        .excludes = "--again";
    return syntax;
  }

  void run(Session& session) override {
    FileReport report;
    if (remove_) session.read(store_);  // It must be there.
    const Info info = session.change(store_, Change::read_files, [&](Engine& engine) {
      report = remove_ ? engine.remove_files(paths_, options_.text, mi_)
                       : engine.count_files(paths_, options_, mi_);
    });
    print_change(session, json_of(report), (remove_ ? "Removed " : "Counted ") + describe(report),
                 info);
  }

  std::filesystem::path store_;
  Paths paths_;
  FileOptions options_;
  MiPass mi_ = MiPass::all;
  bool remove_ = false;
};

}  // namespace

std::unique_ptr<Command> make_count() { return std::make_unique<CountCommand>(); }

}  // namespace sheaf::cli
