#include "cli/command.h"
#include "cli/results.h"
#include "sheaf/maintenance.h"

namespace sheaf::cli {
namespace {

class SalvageCommand final : public Command {
  Syntax declare() override {
    Syntax syntax{"salvage", "Rescue the newest whole checkpoint of a damaged store",
                  "The damaged store is left as it is. The new one may be older: count the same "
                  "inputs into it to make up the rest.",
                  "sheaf salvage damaged.store rescued.store"};
    add_store(syntax, store_);
    syntax.argument(folder("DIR", target_), "A new or empty folder.");
    return syntax;
  }

  void run(Session& session) override {
    session.defer_interrupts();
    const Info info = salvage(store_, target_, session.observer());
    print_change(session, Json::empty_object(),
                 fmt::format("Made {} from checkpoint {}", target_.string(), info.generation),
                 info);
  }

  std::filesystem::path store_;
  std::filesystem::path target_;
};

}  // namespace

std::unique_ptr<Command> make_salvage() { return std::make_unique<SalvageCommand>(); }

}  // namespace sheaf::cli
