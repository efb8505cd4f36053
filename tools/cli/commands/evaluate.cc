
#include "cli/command.h"
#include "cli/table.h"

namespace sheaf::cli {
namespace {

std::string percent(double score) { return fmt::format("{:.1f}", score); }

std::string scores_text(const std::optional<AttachmentScores>& scores) {
  if (!scores) return "Attachment: the store has no pairs.\n";
  Table table("lrl");
  table.add({"parser", percent(scores->parsed),
             scores->precision != scores->parsed ? "precision " + percent(scores->precision) : ""});
  table.add({"next-word chain", percent(scores->chain)});
  table.add({"random tree", percent(scores->random)});
  return fmt::format("Undirected attachment, in percent of {}\n{}", plural(scores->links, "link"),
                     table.text("  "));
}

std::string scores_text(const std::optional<ClassScores>& scores) {
  if (!scores) return "Classes: the store has none, or the treebank has no UPOS tags.\n";
  Table table("lr");
  table.add({"many-to-one", percent(scores->many_to_one)});
  table.add({"V-measure", percent(scores->v_measure)});
  return fmt::format("{} against UPOS tags, in percent of {} ({} with a class)\n{}",
                     plural(scores->classes, "class"), plural(scores->tokens, "token"),
                     grouped(scores->covered), table.text("  "));
}

}  // namespace

void evaluate_command(const Run& run) {
  Syntax syntax{"evaluate", "Score parses, classes or similarity against labelled data",
                "Give --treebank or --similarity. Attachment stands beside two baselines: linking "
                "each word to the next, and a random tree.",
                "sheaf evaluate my.store --treebank en_ewt-ud-dev.conllu"};
  std::filesystem::path store;
  Paths treebanks;
  Paths ratings;
  TreebankOptions treebank_options;
  RatingOptions rating_options;
  add_store(syntax, store);
  syntax.option("--treebank", files("FILE", treebanks),
                "Score parses and classes against CoNLL-U.");
  syntax.option("--similarity", files("FILE", ratings),
                "Score similarity against rows of two words and a rating.");
  add_flags(syntax, treebank_options);
  add_flags(syntax, rating_options);

  run(syntax, [&](Session& session) {
    if (treebanks.empty() == ratings.empty()) {
      fail_usage("give either --treebank FILE or --similarity FILE");
    }
    const Engine& engine = session.mirror(session.read(store));
    if (ratings.empty()) {
      const TreebankReport report = evaluate_treebank(engine, treebanks, treebank_options);
      return session.print(json_of(report),
                           scores_text(report.attachment) + scores_text(report.classes));
    }
    const RatingReport report = evaluate_similarity(engine, ratings, rating_options);
    session.print(json_of(report),
                  fmt::format("Spearman  {}\ncoverage  {} of {}\n",
                              report.spearman ? rounded(*report.spearman) : "none: nothing to rank",
                              grouped(report.covered), plural(report.pairs, "pair")));
  });
}

}  // namespace sheaf::cli
