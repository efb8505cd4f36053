#include "cli/command.h"
#include "cli/results.h"

namespace sheaf::cli {
namespace {

// In a store of real size, the top of a list without a least count is pairs seen once or twice.
bool shows_only_accidents(const Info& info, std::span<const Pair> pairs) {
  return info.observations > 1e5 && !pairs.empty() && pairs[pairs.size() / 2].count < 3;
}

class PairsCommand final : public Command {
  Syntax declare() override {
    Syntax syntax{"pairs", "Show the strongest pairs, or a word's strongest partners",
                  "They come by falling MI, which favours rare pairs: set --min-count to see the "
                  "well-attested ones.",
                  "sheaf pairs my.store tea --min-count 10"};
    add_store(syntax, store_);
    syntax.argument(any_text("WORD", word_), "Only pairs that hold this word, on either side.")
        .required = false;
    add_flags(syntax, options_);
    syntax.flag("--min-count").also(on(has_min_count_).take);
    return syntax;
  }

  void run(Session& session) override {
    const Reader reader = session.read(store_);
    if (word_) options_.word = query_word(session, reader, *word_);
    std::vector<Pair> pairs;
    session.timed("scan pairs", [&] { pairs = reader.strongest_pairs(options_); });

    const Info info = reader.info();
    if (info.mi_stale) session.console().notice("MI is stale; `sheaf mi` brings it up to date.");
    if (!has_min_count_ && shows_only_accidents(info, pairs)) {
      session.console().notice("Rare pairs have the highest MI; try --min-count 10.");
    }
    const Labels labels(reader);
    if (!session.json()) return session.out().write(table_of(pairs, labels).text());
    JsonStream array(session.out());
    for (const Pair& pair : pairs) array.add(json_of(pair, labels));
    array.finish();
  }

  std::filesystem::path store_;
  std::optional<std::string> word_;
  bool has_min_count_ = false;
  StrongestOptions options_;
};

}  // namespace

std::unique_ptr<Command> make_pairs() { return std::make_unique<PairsCommand>(); }

}  // namespace sheaf::cli
