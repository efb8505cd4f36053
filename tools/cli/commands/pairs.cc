#include "cli/command.h"
#include "cli/stop_words.h"
#include "cli/table.h"

namespace sheaf::cli {
namespace {

// By count or by mi, the score has its column already.
Table table_of(std::span<const ScoredPair> pairs, Association by, const Labels& labels) {
  Table table("llrrr");
  const auto add = [&](std::vector<std::string> cells) {
    if (by == Association::count || by == Association::mi) cells.pop_back();
    table.add(std::move(cells));
  };
  add({"left", "right", "count", "mi", "score"});
  for (const auto& [left, right, count, mi, score] : pairs) {
    add({labels[left], labels[right], grouped(count), rounded(mi), rounded(score)});
  }
  return table;
}

void give_notices(Console& console, const Info& info, const CollocationOptions& options,
                  std::span<const ScoredPair> pairs) {
  if (info.mi_stale && !options.adjacent) {
    console.notice("MI is stale; `sheaf mi` brings it up to date.");
  }
  // In a store of real size, a pair that was seen once or twice is most likely an accident.
  if (options.min_count || info.observations < 1e5 || pairs.empty()) return;
  if (options.by != Association::mi && pairs.front().count < 5) {
    console.notice("No such pair has been seen 5 times, so these may be chance.");
  } else if (pairs[pairs.size() / 2].count < 3) {
    console.notice("Rare pairs have the highest MI; try --min-count 10.");
  }
}

}  // namespace

void pairs_command(const Run& run) {
  Syntax syntax{"pairs", "Show the strongest pairs, or a word's strongest partners",
                "logdice finds typical partners, loglik and t the best attested, and npmi and mi "
                "rare words that belong together.",
                "sheaf pairs my.store tea"};
  std::filesystem::path store;
  std::optional<std::string> word;
  Paths stop_lists;
  std::string encoding;
  CollocationOptions options;
  add_store(syntax, store);
  syntax.argument(any_text("WORD", word), "Only pairs that hold this word, on either side.")
      .required = false;
  add_flags(syntax, options, {"stop"});
  syntax.option("--stop", files("FILE", stop_lists), "Leave out the words in this list.");
  syntax.option("--encoding", any_text("NAME", encoding),
                "Of that list. Default: UTF-8, or what a byte order mark says.");

  run(syntax, [&](Session& session) {
    const Reader reader = session.read(store);
    if (word) options.word = query_word(session, reader, *word);
    if (!stop_lists.empty()) options.stop = read_stop_words(reader, stop_lists, encoding);
    const auto pairs = session.timed("scan pairs", [&] { return reader.collocations(options); });
    give_notices(session.console(), reader.info(), options, pairs);

    std::vector<WordId> ids;
    for (const ScoredPair& pair : pairs) ids.insert(ids.end(), {pair.left, pair.right});
    const Labels labels(reader, ids);
    if (!session.json()) return session.out().write(table_of(pairs, options.by, labels).text());
    JsonStream array(session.out());
    for (const auto& [left, right, count, mi, score] : pairs) {
      Json row = json_of(Pair{left, right, count, mi}, labels);
      row["score"] = score;
      array.add(std::move(row));
    }
    array.finish();
  });
}

}  // namespace sheaf::cli
