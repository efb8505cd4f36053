#include "cli/command.h"

namespace sheaf::cli {

void trim_command(const Run& run) {
  enum class Records : std::uint8_t { pairs, sections };
  Syntax syntax{"trim", "Remove rare pairs or sections",
                "All is judged on the state before the command. The sums and MI are then "
                "computed anew.",
                "sheaf trim my.store --min-count 2"};
  std::filesystem::path store;
  Records what = Records::pairs;
  TrimOptions options;
  add_store(syntax, store);
  syntax.option("--what", choice("pairs|sections", what), "Default: pairs.");
  add_flags(syntax, options);

  run(syntax, [&](Session& session) {
    const bool pairs = what == Records::pairs;
    const auto [report, info] = session.change(store, Change::rewrite, [&](Engine& engine) {
      return pairs ? engine.trim_pairs(options) : engine.trim_sections(options);
    });
    if (options.min_count == 0 && options.min_word_count == 0) {
      session.console().notice("Nothing is removed without --min-count or --min-word-count.");
    }
    print_change(
        session, json_of(report),
        fmt::format("Removed {} and kept {}", plural(report.removed, pairs ? "pair" : "section"),
                    grouped(report.kept)),
        info);
  });
}

}  // namespace sheaf::cli
