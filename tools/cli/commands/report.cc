#include "cli/command.h"
#include "cli/report/page.h"

namespace sheaf::cli {
namespace {

constexpr std::size_t kPageWords = 6;
constexpr std::size_t kPageParses = 6;

}  // namespace

void report_command(const Run& run) {
  Syntax syntax{"report", "Write one HTML page about a store",
                "It shows some common words with their company, a map of words, classes, parses "
                "and the store's statistics, and needs no network to be read.",
                "sheaf report my.store -o report.html"};
  std::filesystem::path store;
  Paths paths;
  std::filesystem::path output;
  TextOptions text;
  ParseOptions parse;
  add_store(syntax, store);
  Argument& inputs = add_inputs(syntax, paths);
  inputs.required = false;
  inputs.help =
      "Text to take sample sentences from, since a store keeps none. Default: some plain English "
      "sentences, if the store knows their words.";
  Option& flag = syntax.option("--output", file("FILE.html", output),
                               "The page to write, or - for standard output.");
  flag.letter = 'o';
  flag.required = true;
  add_flags(syntax, text, kPairRules);
  add_flags(syntax, parse);

  run(syntax, [&](Session& session) {
    const bool to_stream = formats::is_standard_output(output);
    if (to_stream && session.json()) fail_usage("--json and -o - both want standard output");
    const Reader reader = session.read(store);
    const Engine& engine = session.mirror(reader);
    const Labels labels(engine);
    const std::vector<Sentence> sentences =
        sample_sentences(engine, labels, paths, text, kPageParses);
    const std::string page =
        report_page(engine, reader.info(), std::filesystem::canonical(store).filename(), labels,
                    showcase_of(engine, labels, kPageWords, session.console()),
                    parse_samples(engine, sentences, parse));
    if (to_stream) return session.out().write(page);
    session.defer_interrupts();
    formats::publish_file(output, page);
    session.print({{"output", output.string()}, {"bytes", page.size()}},
                  fmt::format("Wrote {}.\n", output.string()));
  });
}

}  // namespace sheaf::cli
