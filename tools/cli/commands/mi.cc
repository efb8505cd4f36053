#include "cli/command.h"

namespace sheaf::cli {

void mi_command(const Run& run) {
  Syntax syntax{"mi", "Compute the mutual information (MI) of the pairs",
                "MI is stored, and changes only when it is asked for.", "sheaf mi my.store"};
  std::filesystem::path store;
  bool dirty = false;
  add_store(syntax, store);
  syntax.option("--dirty", on(dirty), "Only for pairs whose own count has changed.");

  run(syntax, [&](Session& session) {
    const auto [computed, info] = session.change(store, Change::rewrite, [&](Engine& engine) {
      return engine.compute_mi(dirty ? MiPass::dirty : MiPass::all);
    });
    print_change(session, {{"computed", computed}},
                 "Computed the MI of " + plural(computed, "pair"), info);
  });
}

}  // namespace sheaf::cli
