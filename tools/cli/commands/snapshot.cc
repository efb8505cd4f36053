#include "cli/command.h"
#include "cli/results.h"
#include "sheaf/maintenance.h"

namespace sheaf::cli {
namespace {

class SnapshotCommand final : public Command {
  Syntax declare() override {
    Syntax syntax{"snapshot", "Make a store of its own from the last checkpoint",
                  "It is a copy, and so a backup.", "sheaf snapshot my.store before-trim.store"};
    add_store(syntax, store_);
    syntax.argument(folder("DIR", target_), "A new or empty folder.");
    add_flags(syntax, options_);
    return syntax;
  }

  void run(Session& session) override {
    session.defer_interrupts();
    options_.observer = session.observer();
    const Info info = snapshot(store_, target_, options_);
    print_change(session, Json::empty_object(),
                 fmt::format("Made {} from checkpoint {}", target_.string(), info.generation),
                 info);
  }

  std::filesystem::path store_;
  std::filesystem::path target_;
  SnapshotOptions options_;
};

}  // namespace

std::unique_ptr<Command> make_snapshot() { return std::make_unique<SnapshotCommand>(); }

}  // namespace sheaf::cli
