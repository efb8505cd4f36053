#include "cli/command.h"

namespace sheaf::cli {

void salvage_command(const Run& run) {
  Syntax syntax{"salvage", "Rescue the newest whole checkpoint of a damaged store",
                "The damaged store is left as it is. The new one may be older: count the same "
                "inputs into it to make up the rest.",
                "sheaf salvage damaged.store rescued.store"};
  std::filesystem::path store;
  std::filesystem::path target;
  add_store(syntax, store);
  syntax.argument(folder("DIR", target), "A new or empty folder.");

  run(syntax, [&](Session& session) {
    session.defer_interrupts();
    const Info info = salvage(store, target, session.observer());
    print_change(session, Json::object(),
                 fmt::format("Made {} from checkpoint {}", target.string(), info.generation), info);
  });
}

}  // namespace sheaf::cli
