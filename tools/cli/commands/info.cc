#include "cli/command.h"
#include "cli/table.h"

namespace sheaf::cli {

void info_command(const Run& run) {
  Syntax syntax{"info", "Show a store's sizes and rules",
                "They are those of the last checkpoint, also while a writer goes on.",
                "sheaf info my.store --json"};
  std::filesystem::path store;
  add_store(syntax, store);

  run(syntax, [&](Session& session) {
    const Info info = session.read(store).info();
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
  });
}

}  // namespace sheaf::cli
