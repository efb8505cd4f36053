#include "sheaf/evaluate.h"

#include "cli/command.h"
#include "cli/results.h"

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

class EvaluateCommand final : public Command {
  Syntax declare() override {
    Syntax syntax{
        "evaluate", "Score parses, classes or similarity against labelled data",
        "Give --treebank or --similarity. Attachment stands beside two baselines: linking "
        "each word to the next, and a random tree.",
        "sheaf evaluate my.store --treebank en_ewt-ud-dev.conllu"};
    add_store(syntax, store_);
    syntax.option("--treebank", files("FILE", treebanks_),
                  "Score parses and classes against CoNLL-U.");
    syntax.option("--similarity", files("FILE", ratings_),
                  "Score similarity against rows of two words and a rating.");
    add_flags(syntax, treebank_options_);
    add_flags(syntax, rating_options_);
    return syntax;
  }

  void run(Session& session) override {
    if (treebanks_.empty() == ratings_.empty()) {
      fail_usage("give either --treebank FILE or --similarity FILE");
    }
    const Engine& engine = session.mirror(session.read(store_));
    if (ratings_.empty()) {
      print(session, evaluate_treebank(engine, treebanks_, treebank_options_));
    } else {
      print(session, evaluate_similarity(engine, ratings_, rating_options_));
    }
  }

  static void print(Session& session, const TreebankReport& report) {
    session.print(json_of(report), scores_text(report.attachment) + scores_text(report.classes));
  }

  static void print(Session& session, const RatingReport& report) {
    session.print(json_of(report),
                  fmt::format("Spearman  {}\ncoverage  {} of {}\n",
                              report.spearman ? rounded(*report.spearman) : "none: nothing to rank",
                              grouped(report.covered), plural(report.pairs, "pair")));
  }

  std::filesystem::path store_;
  Paths treebanks_;
  Paths ratings_;
  TreebankOptions treebank_options_;
  RatingOptions rating_options_;
};

}  // namespace

std::unique_ptr<Command> make_evaluate() { return std::make_unique<EvaluateCommand>(); }

}  // namespace sheaf::cli
