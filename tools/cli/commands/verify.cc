#include "cli/command.h"

namespace sheaf::cli {

void verify_command(const Run& run) {
  Syntax syntax{"verify", "Check a store for damage",
                "Reads every page of the last checkpoint, and checks checksums, sums, totals and "
                "references. Exits with 1 if anything is wrong.",
                "sheaf verify my.store"};
  std::filesystem::path store;
  add_store(syntax, store);

  run(syntax, [&](Session& session) {
    const VerifyReport report = verify(store, session.observer());
    print_change(session, {{"ok", true}, {"pages", report.pages}, {"bytes", report.bytes}},
                 fmt::format("Checkpoint {} is whole: {}, {}", report.info.generation,
                             plural(report.pages, "page"), in_bytes(report.bytes)),
                 report.info);
  });
}

}  // namespace sheaf::cli
