#include "cli/command.h"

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

}  // namespace

void similar_command(const Run& run) {
  Syntax syntax{"similar", "Show words that go with the same words",
                "It compares the sections of words, or without any their pairs. It is exact, and "
                "lists the best first.",
                "sheaf similar my.store horse --weighting ppmi"};
  std::filesystem::path store;
  std::optional<std::string> word;
  SimilarOptions options;
  add_store(syntax, store);
  syntax.argument(any_text("WORD", word), "Only this word's partners.").required = false;
  add_flags(syntax, options);

  run(syntax, [&](Session& session) {
    const Engine& engine = session.mirror(session.read(store));
    if (word) options.word = query_word(session, engine, *word);
    const std::vector<Similarity> results = engine.similar(options);
    if (results.empty() && options.threshold) {
      session.console().notice("No score is above the threshold.");
    }
    const Labels labels = word ? Labels(engine, words_in(results)) : Labels(engine);
    if (!session.json()) return print_rows(session.out(), results, labels);
    JsonStream array(session.out());
    for (const auto& [a, b, score] : results) {
      array.add({{"a", labels[a]}, {"b", labels[b]}, {"score", score}});
    }
    array.finish();
  });
}

}  // namespace sheaf::cli
