#include "cli/command.h"
#include "cli/samples.h"
#include "cli/showcase.h"
#include "cli/table.h"

namespace sheaf::cli {
namespace {

constexpr std::size_t kPairs = 10;
constexpr std::size_t kPortraits = 4;
constexpr std::size_t kParses = 3;

struct Summary {
  Labels labels;
  Showcase showcase{};
  std::vector<SampleParse> parses{};
  std::vector<Pair> strongest{};  // For JSON alone.
};

std::string portraits_text(std::span<const WordPortrait> words, const Labels& labels) {
  constexpr std::size_t kColumnsOfWords = 54;
  Table table("lll");
  for (const auto& [word, collocates, similar] : words) {
    table.add({labels[word], "goes with", words_within(collocates, labels, kColumnsOfWords)});
    if (!similar.empty())
      table.add({"", "is like", words_within(similar, labels, kColumnsOfWords)});
  }
  return words.empty() ? "" : "\nSome common words\n" + table.text("  ");
}

std::string summary_text(const Summary& summary, std::size_t columns) {
  std::string text = portraits_text(summary.showcase.words, summary.labels) +
                     classes_text("Clearest classes", summary.showcase.classes, summary.labels);
  if (!summary.parses.empty()) text += "\nParses";
  for (const SampleParse& parse : summary.parses) {
    text += '\n' + as_arcs(parse.views(), parse.links, columns, parse.heads);
  }
  return text;
}

Json summary_json(const LearnReport& report, const Summary& summary) {
  const Labels& labels = summary.labels;
  const auto label = [&](WordId word) { return labels[word]; };
  const auto portrait = [&](const WordPortrait& item) {
    return Json{{"word", labels[item.word]},
                {"collocates", array_of(item.collocates, label)},
                {"similar", array_of(item.similar, label)}};
  };
  const auto pair = [&](const Pair& item) { return json_of(item, labels); };
  const auto parse = [](const SampleParse& item) {
    return json_of(item.views(), item.links, item.heads);
  };
  const auto size = [&](const WordClass& item) {
    return Json{{"class", labels[item.id]}, {"words", item.members.size()}};
  };
  return {{"counted", json_of(report.counted)},
          {"parsed", json_of(report.parsed)},
          {"clustered", json_of(report.clustered)},
          {"words", array_of(summary.showcase.words, portrait)},
          {"strongest_pairs", array_of(summary.strongest, pair)},
          {"parses", array_of(summary.parses, parse)},
          {"classes", array_of(summary.showcase.classes, size)}};
}

Summary summarise(Session& session, const Engine& engine, Paths rereadable,
                  const LearnOptions& options) {
  std::erase_if(rereadable,
                [](const std::filesystem::path& input) { return input == "-" || is_other(input); });
  Summary summary{Labels(engine)};
  const auto sentences =
      sample_sentences(engine, summary.labels, rereadable, options.files.text, kParses);
  summary.parses = parse_samples(engine, sentences, options.parse);
  summary.showcase = showcase_of(engine, summary.labels, kPortraits, session.console());
  if (session.json()) summary.strongest = strong_pairs(engine, kPairs);
  return summary;
}

}  // namespace

void learn_command(const Run& run) {
  Syntax syntax{"learn", "Count, parse and cluster: the whole job",
                "It leaves the words in place, and ends with some common words and their company, "
                "the clearest classes and a few parses. Running the same command again resumes it.",
                "sheaf learn my.store novels/"};
  std::filesystem::path store;
  Paths paths;
  LearnOptions options;
  add_new_or_old_store(syntax, store);
  add_inputs(syntax, paths);
  add_flags(syntax, options);
  relate_cluster_flags(syntax, options.cluster);

  run(syntax, [&](Session& session) {
    std::optional<Summary> summary;
    const auto [report, info] = session.change(store, Change::read_files, [&](Engine& engine) {
      const LearnReport done = engine.learn(paths, options);
      summary =
          session.timed("summary", [&] { return summarise(session, engine, paths, options); });
      return done;
    });
    notice_split_sentences(session, report.parsed);
    print_change(session, summary_json(report, *summary),
                 fmt::format("Counted {}.\nGrouped {}", describe(report.counted),
                             describe(report.clustered)),
                 info);
    if (!session.json()) session.out().write(summary_text(*summary, session.out().columns()));
  });
}

}  // namespace sheaf::cli
