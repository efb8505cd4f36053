#include "cli/command.h"
#include "cli/highlights.h"
#include "cli/samples.h"

namespace sheaf::cli {
namespace {

constexpr std::size_t kPairs = 10;
constexpr std::size_t kParses = 3;

struct Summary {
  Labels labels;
  StrongPairs strong;
  std::vector<SampleParse> parses;
  std::vector<WordClass> classes;
};

std::string summary_text(const Summary& summary, std::size_t columns) {
  std::string text;
  if (!summary.strong.pairs.empty()) {
    text += fmt::format("\nStrongest pairs{}\n{}", condition_of(summary.strong),
                        table_of(summary.strong.pairs, summary.labels).text("  "));
  }
  if (!summary.parses.empty()) text += "\nParses";
  for (const SampleParse& parse : summary.parses) {
    text += '\n' + as_arcs(parse.views(), parse.links, columns);
  }
  return text + largest_classes_text(summary.classes, summary.labels);
}

Json summary_json(const LearnReport& report, const Summary& summary) {
  const Labels& labels = summary.labels;
  const auto pair = [&](const Pair& item) { return json_of(item, labels); };
  const auto parse = [](const SampleParse& item) { return json_of(item.views(), item.links); };
  const auto size = [&](const WordClass& item) {
    return Json{{"class", labels[item.id]}, {"words", item.members.size()}};
  };
  return {{"counted", json_of(report.counted)},
          {"parsed", json_of(report.parsed)},
          {"clustered", json_of(report.clustered)},
          {"strongest_pairs", Json::array(summary.strong.pairs, pair)},
          {"parses", Json::array(summary.parses, parse)},
          {"classes", Json::array(summary.classes, size)}};
}

class LearnCommand final : public Command {
  Syntax declare() override {
    Syntax syntax{"learn", "Count, parse and cluster: the whole job",
                  "It leaves the words in place, and ends with the strongest pairs, a few parses "
                  "and the largest classes. Running the same command again resumes it.",
                  "sheaf learn my.store novels/"};
    add_new_or_old_store(syntax, store_);
    add_inputs(syntax, paths_);
    add_flags(syntax, options_);
    syntax.flag("--classes").excludes = "--threshold";
    return syntax;
  }

  void run(Session& session) override {
    LearnReport report;
    std::optional<Summary> summary;
    const Info info = session.change(store_, Change::read_files, [&](Engine& engine) {
      report = engine.learn(paths_, options_);
      session.timed("summary", [&] { summary = summarise(engine); });
    });
    notice_split_sentences(session, report.parsed);
    print_change(session, summary_json(report, *summary),
                 fmt::format("Counted {}.\nGrouped {}", describe(report.counted),
                             describe(report.clustered)),
                 info);
    if (!session.json()) session.out().write(summary_text(*summary, session.out().columns()));
  }

  Summary summarise(const Engine& engine) const {
    Paths rereadable = paths_;
    std::erase_if(rereadable, [](const std::filesystem::path& input) {
      return input == "-" || is_other(input);
    });
    const auto sentences = sample_sentences(engine, rereadable, options_.files.text, kParses);
    Summary summary{Labels(engine),
                    strong_pairs(engine, kPairs),
                    parse_samples(engine, sentences, options_.parse),
                    {}};
    summary.classes = classes_of(engine, summary.labels);
    return summary;
  }

  std::filesystem::path store_;
  Paths paths_;
  LearnOptions options_;
};

}  // namespace

std::unique_ptr<Command> make_learn() { return std::make_unique<LearnCommand>(); }

}  // namespace sheaf::cli
