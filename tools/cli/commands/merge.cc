#include "cli/command.h"
#include "cli/results.h"

namespace sheaf::cli {
namespace {

class MergeCommand final : public Command {
  Syntax declare() override {
    Syntax syntax{"merge", "Add other stores into one",
                  "It adds all of them or none, matches words and disjuncts by their text, and "
                  "computes MI anew. The stores must have the same counting rules.",
                  "sheaf merge all.store part1.store part2.store"};
    add_new_or_old_store(syntax, store_);
    Argument& others = syntax.argument(files("OTHER", others_), "The stores to add.");
    others.value.kind = Value::Kind::folder;
    others.repeats = true;
    syntax.option("--again", on(again_), "Add them even where that counts an input twice.");
    return syntax;
  }

  void run(Session& session) override {
    const Info info = session.change(store_, Change::add, [&](Engine& engine) {
      for (const auto& other : others_) add(engine, session.read(other), other);
      if (engine.info().mi_stale) engine.compute_mi();
    });
    print_change(session, {{"merged", others_.size()}}, "Merged " + plural(others_.size(), "store"),
                 info);
  }

  void add(Engine& engine, const Reader& reader, const std::filesystem::path& name) const try {
    engine.merge(reader, again_);
  } catch (const Error& error) {
    if (error.code() != ErrorCode::conflict) throw;
    throw Error(error.code(), fmt::format("cannot merge {}: {}", name.string(), error.what()));
  }

  std::filesystem::path store_;
  Paths others_;
  bool again_ = false;
};

}  // namespace

std::unique_ptr<Command> make_merge() { return std::make_unique<MergeCommand>(); }

}  // namespace sheaf::cli
