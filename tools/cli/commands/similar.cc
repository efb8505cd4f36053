#include "cli/command.h"
#include "cli/results.h"

namespace sheaf::cli {
namespace {

std::vector<WordId> words_in(std::span<const Similarity> results) {
  std::vector<WordId> words;
  for (const Similarity& result : results) words.insert(words.end(), {result.a, result.b});
  return words;
}

// There may be many millions, so the rows are not gathered in a Table.
void print_rows(Output& out, std::span<const Similarity> results, const Labels& labels) {
  std::size_t width = 1;
  for (const Similarity& result : results) {
    for (const WordId id : {result.a, result.b}) {
      width = std::max(width, columns_of(printable(labels[id])));
    }
  }
  const auto cell = [&](std::string_view word) {
    const std::string shown = printable(word);
    return shown + std::string(width + 2 - columns_of(shown), ' ');
  };
  const auto row = [&](std::string_view a, std::string_view b, std::string_view score) {
    out.write(fmt::format("{}{}{:>7}\n", cell(a), cell(b), score));
  };
  row("a", "b", "score");
  for (const auto& [a, b, score] : results) row(labels[a], labels[b], rounded(score));
}

class SimilarCommand final : public Command {
  Syntax declare() override {
    Syntax syntax{"similar", "Show words that go with the same words",
                  "It compares the sections of words, or without any their pairs. It is exact, and "
                  " lists the best first.",
                  "sheaf similar my.store horse --weighting ppmi"};
    add_store(syntax, store_);
    syntax.argument(any_text("WORD", word_), "Only this word's partners.").required = false;
    add_flags(syntax, options_);
    return syntax;
  }

  void run(Session& session) override {
    const Engine& engine = session.mirror(session.read(store_));
    if (word_) options_.word = query_word(session, engine, *word_);
    const std::vector<Similarity> results = engine.similar(options_);
    if (results.empty() && options_.threshold) {
      session.console().notice("No score is above the threshold.");
    }
    const Labels labels = word_ ? Labels(engine, words_in(results)) : Labels(engine);
    if (!session.json()) return print_rows(session.out(), results, labels);
    JsonStream array(session.out());
    for (const auto& [a, b, score] : results) {
      array.add({{"a", labels[a]}, {"b", labels[b]}, {"score", score}});
    }
    array.finish();
  }

  std::filesystem::path store_;
  std::optional<std::string> word_;
  SimilarOptions options_;
};

}  // namespace

std::unique_ptr<Command> make_similar() { return std::make_unique<SimilarCommand>(); }

}  // namespace sheaf::cli
