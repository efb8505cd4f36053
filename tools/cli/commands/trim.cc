#include "cli/command.h"
#include "cli/results.h"

namespace sheaf::cli {
namespace {

class TrimCommand final : public Command {
  enum class Records : std::uint8_t { pairs, sections };

  Syntax declare() override {
    Syntax syntax{"trim", "Remove rare pairs or sections",
                  "All is judged on the state before the command. The sums and MI are then "
                  "computed anew.",
                  "sheaf trim my.store --min-count 2"};
    add_store(syntax, store_);
    syntax.option("--what", choice("pairs|sections", what_), "Default: pairs.");
    add_flags(syntax, options_);
    return syntax;
  }

  void run(Session& session) override {
    const bool pairs = what_ == Records::pairs;
    TrimReport report;
    const Info info = session.change(store_, Change::rewrite, [&](Engine& engine) {
      report = pairs ? engine.trim_pairs(options_) : engine.trim_sections(options_);
    });
    if (options_.min_count == 0 && options_.min_word_count == 0) {
      session.console().notice("Nothing is removed without --min-count or --min-word-count.");
    }
    print_change(
        session, json_of(report),
        fmt::format("Removed {} and kept {}", plural(report.removed, pairs ? "pair" : "section"),
                    grouped(report.kept)),
        info);
  }

  std::filesystem::path store_;
  Records what_ = Records::pairs;
  TrimOptions options_;
};

}  // namespace

std::unique_ptr<Command> make_trim() { return std::make_unique<TrimCommand>(); }

}  // namespace sheaf::cli
