#include "cli/command.h"
#include "cli/report/page.h"
#include "sheaf/formats.h"

namespace sheaf::cli {
namespace {

constexpr std::size_t kPageWords = 6;
constexpr std::size_t kPageParses = 6;

class ReportCommand final : public Command {
  Syntax declare() override {
    Syntax syntax{"report", "Write one HTML page about a store",
                  "It shows some common words with their company, a map of words, classes, parses "
                  "and the store's statistics, and needs no network to be read.",
                  "sheaf report my.store -o report.html"};
    add_store(syntax, store_);
    Argument& inputs = add_inputs(syntax, paths_);
    inputs.required = false;
    inputs.help =
        "Text to take sample sentences from, since a store keeps none. Default: some plain English "
        "sentences, if the store knows their words.";
    Option& output = syntax.option("--output", file("FILE.html", output_),
                                   "The page to write, or - for standard output.");
    output.letter = 'o';
    output.required = true;
    add_flags(syntax, text_, kPairRules);
    add_flags(syntax, parse_);
    return syntax;
  }

  void run(Session& session) override {
    const bool to_stream = formats::is_standard_output(output_);
    if (to_stream && session.json()) fail_usage("--json and -o - both want standard output");
    const Reader reader = session.read(store_);
    const Engine& engine = session.mirror(reader);
    const Labels labels(engine);
    const std::vector<Sentence> sentences =
        sample_sentences(engine, labels, paths_, text_, kPageParses);
    const std::string page =
        report_page(engine, reader.info(), std::filesystem::canonical(store_).filename(), labels,
                    showcase_of(engine, labels, kPageWords, session.console()),
                    parse_samples(engine, sentences, parse_));
    if (to_stream) return session.out().write(page);
    session.defer_interrupts();
    formats::publish_file(output_, page);
    session.print({{"output", output_.string()}, {"bytes", page.size()}},
                  fmt::format("Wrote {}.\n", output_.string()));
  }

  std::filesystem::path store_;
  Paths paths_;
  std::filesystem::path output_;
  TextOptions text_;
  ParseOptions parse_;
};

}  // namespace

std::unique_ptr<Command> make_report() { return std::make_unique<ReportCommand>(); }

}  // namespace sheaf::cli
