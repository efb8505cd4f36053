#include "cli/command.h"
#include "cli/results.h"
#include "cli/stop_words.h"

namespace sheaf::cli {
namespace {

class PairsCommand final : public Command {
  Syntax declare() override {
    Syntax syntax{"pairs", "Show the strongest pairs, or a word's strongest partners",
                  "logdice finds typical partners, loglik and t the best attested, and npmi and mi "
                  "rare words that belong together.",
                  "sheaf pairs my.store tea"};
    add_store(syntax, store_);
    syntax.argument(any_text("WORD", word_), "Only pairs that hold this word, on either side.")
        .required = false;
    add_flags(syntax, options_, {"stop"});
    syntax.option("--stop", files("FILE", stop_lists_), "Leave out the words in this list.");
    syntax.option("--encoding", any_text("NAME", encoding_),
                  "Of that list. Default: UTF-8, or what a byte order mark says.");
    return syntax;
  }

  void run(Session& session) override {
    const Reader reader = session.read(store_);
    if (word_) options_.word = query_word(session, reader, *word_);
    if (!stop_lists_.empty()) options_.stop = read_stop_words(reader, stop_lists_, encoding_);
    std::vector<ScoredPair> pairs;
    session.timed("scan pairs", [&] { pairs = reader.collocations(options_); });
    give_notices(session.console(), reader.info(), pairs);

    std::vector<WordId> ids;
    for (const ScoredPair& pair : pairs) ids.insert(ids.end(), {pair.left, pair.right});
    const Labels labels(reader, ids);
    if (!session.json()) return session.out().write(table_of(pairs, labels).text());
    JsonStream array(session.out());
    for (const auto& [left, right, count, mi, score] : pairs) {
      array.add(json_of(Pair{left, right, count, mi}, labels).set("score", score));
    }
    array.finish();
  }

  // By count or by mi, the score has its column already.
  Table table_of(std::span<const ScoredPair> pairs, const Labels& labels) const {
    Table table("llrrr");
    const auto add = [&](std::vector<std::string> cells) {
      if (options_.by == Association::count || options_.by == Association::mi) cells.pop_back();
      table.add(std::move(cells));
    };
    add({"left", "right", "count", "mi", "score"});
    for (const auto& [left, right, count, mi, score] : pairs) {
      add({labels[left], labels[right], grouped(count), rounded(mi), rounded(score)});
    }
    return table;
  }

  void give_notices(Console& console, const Info& info, std::span<const ScoredPair> pairs) const {
    if (info.mi_stale && !options_.adjacent) {
      console.notice("MI is stale; `sheaf mi` brings it up to date.");
    }
    // In a store of real size, a pair that was seen once or twice is most likely an accident.
    if (options_.min_count || info.observations < 1e5 || pairs.empty()) return;
    if (options_.by != Association::mi && pairs.front().count < 5) {
      console.notice("No such pair has been seen 5 times, so these may be chance.");
    } else if (pairs[pairs.size() / 2].count < 3) {
      console.notice("Rare pairs have the highest MI; try --min-count 10.");
    }
  }

  std::filesystem::path store_;
  std::optional<std::string> word_;
  Paths stop_lists_;
  std::string encoding_;
  CollocationOptions options_;
};

}  // namespace

std::unique_ptr<Command> make_pairs() { return std::make_unique<PairsCommand>(); }

}  // namespace sheaf::cli
