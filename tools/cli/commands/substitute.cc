#include "cli/command.h"

namespace sheaf::cli {
namespace {

std::string substitution_text(const SubstitutionReport& report) {
  std::string text = fmt::format(
      "Replaced {} by classes.\nPairs: {} changed, {} merged.\nSections: {} changed, {} merged",
      plural(report.words, "word"), grouped(report.pairs.changed), grouped(report.pairs.merged),
      grouped(report.sections.changed), grouped(report.sections.merged));
  if (report.pairs.eliminated == 0) return text;
  return fmt::format("{}.\nEliminated {} within one class, with a count of {}", text,
                     plural(report.pairs.eliminated, "pair"), grouped(report.eliminated_count));
}

}  // namespace

void substitute_command(const Run& run) {
  Syntax syntax{"substitute", "Replace each word by its strongest class",
                "It rewrites pairs, word counts and sections, and maps later text the same way. "
                "It cannot be undone: take a snapshot first to keep the words.",
                "sheaf substitute my.store"};
  std::filesystem::path store;
  add_store(syntax, store);

  run(syntax, [&](Session& session) {
    const auto [report, info] =
        session.change(store, Change::rewrite, [&](Engine& engine) { return engine.substitute(); });
    print_change(session, json_of(report), substitution_text(report), info);
  });
}

}  // namespace sheaf::cli
