#include "cli/command.h"

namespace sheaf::cli {

void merge_command(const Run& run) {
  Syntax syntax{"merge", "Add other stores into one",
                "It adds all of them or none, matches words and disjuncts by their text, and "
                "computes MI anew. The stores must have the same counting rules.",
                "sheaf merge all.store part1.store part2.store"};
  std::filesystem::path store;
  Paths others;
  bool again = false;
  add_new_or_old_store(syntax, store);
  Argument& argument = syntax.argument(files("OTHER", others), "The stores to add.");
  argument.value.kind = Value::Kind::folder;
  argument.repeats = true;
  syntax.option("--again", on(again), "Add them even where that counts an input twice.");

  run(syntax, [&](Session& session) {
    const auto [merged, info] = session.change(store, Change::add, [&](Engine& engine) {
      for (const auto& other : others) {
        try {
          engine.merge(session.read(other), again);
        } catch (const Error& error) {
          if (error.code() != ErrorCode::conflict) throw;
          throw Error(error.code(),
                      fmt::format("cannot merge {}: {}", other.string(), error.what()));
        }
      }
      if (engine.info().mi_stale) engine.compute_mi();
      return others.size();
    });
    print_change(session, {{"merged", merged}}, "Merged " + plural(merged, "store"), info);
  });
}

}  // namespace sheaf::cli
