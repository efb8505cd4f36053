#include "cli/command.h"
#include "cli/results.h"
#include "sheaf/maintenance.h"

namespace sheaf::cli {
namespace {

class VerifyCommand final : public Command {
  Syntax declare() override {
    Syntax syntax{"verify", "Check a store for damage",
                  "Reads every page of the last checkpoint, and checks checksums, sums, totals and "
                  "references. Exits with 1 if anything is wrong.",
                  "sheaf verify my.store"};
    add_store(syntax, store_);
    return syntax;
  }

  void run(Session& session) override {
    const VerifyReport report = verify(store_, session.observer());
    print_change(session, {{"ok", true}, {"pages", report.pages}, {"bytes", report.bytes}},
                 fmt::format("Checkpoint {} is whole: {}, {}", report.info.generation,
                             plural(report.pages, "page"), in_bytes(report.bytes)),
                 report.info);
  }

  std::filesystem::path store_;
};

}  // namespace

std::unique_ptr<Command> make_verify() { return std::make_unique<VerifyCommand>(); }

}  // namespace sheaf::cli
