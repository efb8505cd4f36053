#include "cli/command.h"
#include "cli/results.h"

namespace sheaf::cli {
namespace {

std::string flags_of(const Rules& rules) {
  std::string flags;
  if (rules.letter_case)
    flags += rules.letter_case == Case::lower ? " --case lower" : " --case keep";
  if (rules.wall == true) flags += " --wall";
  if (rules.window) flags += fmt::format(" --window {}", *rules.window);
  if (rules.weight) flags += rules.weight == Weight::flat ? " --weight flat" : " --weight distance";
  if (rules.unordered == true) flags += " --unordered";
  return flags.empty() ? "none fixed yet" : flags.substr(1);
}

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
    Table table("ll");
    table.add({"words", grouped(info.words)});
    table.add({"pairs", grouped(info.pairs)});
    table.add({"observations", grouped(info.observations)});
    table.add({"MI", info.mi_stale ? "stale; `sheaf mi` brings it up to date" : "up to date"});
    table.add({"sections", grouped(info.sections)});
    table.add({"disjuncts", grouped(info.disjuncts)});
    table.add({"classes", grouped(info.classes)});
    table.add({"substitutions", grouped(info.substitutions)});
    table.add({"rules", flags_of(info.rules)});
    table.add({"generation", grouped(info.generation)});
    table.add({"format version", grouped(info.format_version)});
    session.print(json_of(info), table.text());
  }

  std::filesystem::path store_;
};

}  // namespace

std::unique_ptr<Command> make_info() { return std::make_unique<InfoCommand>(); }

}  // namespace sheaf::cli
