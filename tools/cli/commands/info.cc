#include "cli/command.h"
#include "cli/results.h"

namespace sheaf::cli {
namespace {

class InfoCommand final : public Command {
  Syntax declare() override {
    Syntax syntax{"info", "Show a store's sizes and rules",
                  "They are those of the last checkpoint, also while a writer goes on.",
                  "sheaf info my.store --json"};
    add_store(syntax, store_);
    return syntax;
  }

  void run(Session& session) override {
    const Info info = session.read(store_).info();
    const std::string rules = flags_of(info.rules);
    Table table("ll");
    table.add({"words", grouped(info.words)});
    table.add({"pairs", grouped(info.pairs)});
    table.add({"observations", grouped(info.observations)});
    if (info.rules.adjacent == true) table.add({"adjacent pairs", grouped(info.adjacent_pairs)});
    table.add({"MI", info.mi_stale ? "stale; `sheaf mi` brings it up to date" : "up to date"});
    table.add({"sections", grouped(info.sections)});
    table.add({"disjuncts", grouped(info.disjuncts)});
    table.add({"classes", grouped(info.classes)});
    if (info.sections_stale) {
      table.add({"stale", "the sections are behind the counts; run `sheaf sections`"});
    }
    if (info.classes_stale) {
      table.add({"stale", "the classes are behind what they were made from; run `sheaf cluster`"});
    }
    table.add({"substitutions", grouped(info.substitutions)});
    table.add({"rules", rules.empty() ? "none fixed yet" : rules});
    table.add({"generation", grouped(info.generation)});
    table.add({"format version", grouped(info.format_version)});
    session.print(json_of(info), table.text());
  }

  std::filesystem::path store_;
};

}  // namespace

std::unique_ptr<Command> make_info() { return std::make_unique<InfoCommand>(); }

}  // namespace sheaf::cli
