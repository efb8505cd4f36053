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
    return syntax;
  }

  void run(Session& session) override {
    FileReport report;
    const Info info = session.change(store_, reading(paths_), [&](Engine& engine) {
      report = engine.count_files(paths_, options_, mi_);
    });
    print_change(session, json_of(report), "Counted " + describe(report), info);
  }

  std::filesystem::path store_;
  Paths paths_;
  FileOptions options_;
  MiPass mi_ = MiPass::all;
};

}  // namespace

std::unique_ptr<Command> make_count() { return std::make_unique<CountCommand>(); }

}  // namespace sheaf::cli
