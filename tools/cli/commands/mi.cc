#include "cli/command.h"
#include "cli/results.h"

namespace sheaf::cli {
namespace {

class MiCommand final : public Command {
  Syntax declare() override {
    Syntax syntax{"mi", "Compute the mutual information (MI) of the pairs",
                  "MI is stored, and changes only when it is asked for.", "sheaf mi my.store"};
    add_store(syntax, store_);
    syntax.option("--dirty", on(dirty_), "Only for pairs whose own count has changed.");
    return syntax;
  }

  void run(Session& session) override {
    std::uint64_t computed = 0;
    const Info info = session.change(store_, Change::rewrite, [&](Engine& engine) {
      computed = engine.compute_mi(dirty_ ? MiPass::dirty : MiPass::all);
    });
    print_change(session, {{"computed", computed}},
                 "Computed the MI of " + plural(computed, "pair"), info);
  }

  std::filesystem::path store_;
  bool dirty_ = false;
};

}  // namespace

std::unique_ptr<Command> make_mi() { return std::make_unique<MiCommand>(); }

}  // namespace sheaf::cli
