#include "cli/command.h"

namespace sheaf::cli {

void snapshot_command(const Run& run) {
  Syntax syntax{"snapshot", "Make a store of its own from the last checkpoint",
                "It is a copy, and so a backup.", "sheaf snapshot my.store before-trim.store"};
  std::filesystem::path store;
  std::filesystem::path target;
  SnapshotOptions options;
  add_store(syntax, store);
  syntax.argument(folder("DIR", target), "A new or empty folder.");
  add_flags(syntax, options);

  run(syntax, [&](Session& session) {
    session.defer_interrupts();
    options.observer = session.observer();
    const Info info = snapshot(store, target, options);
    print_change(session, Json::object(),
                 fmt::format("Made {} from checkpoint {}", target.string(), info.generation), info);
  });
}

}  // namespace sheaf::cli
