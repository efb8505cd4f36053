#include "cli/command.h"

namespace sheaf::cli {

void tokenize_command(const Run& run) {
  Syntax syntax{"tokenize", "Print text as count sees it",
                "Each sentence is one line, with one space between its tokens.",
                "sheaf tokenize novel.txt | head"};
  Paths paths;
  TextOptions options;
  add_inputs(syntax, paths);
  add_flags(syntax, options, kPairRules);

  run(syntax, [&](Session& session) {
    constexpr std::uint64_t kSentencesPerReport = 4096;
    JsonStream array(session.out());
    std::uint64_t sentences = 0;
    tokenize_files(paths, options, [&](std::span<const std::string_view> tokens) {
      if (session.json()) {
        array.add(array_of(tokens));
      } else {
        session.out().write(joined(tokens, " ") + '\n');
      }
      if (++sentences % kSentencesPerReport == 0) {
        session.console().show({"tokenize", "sentences", sentences});
      }
    });
    if (session.json()) array.finish();
  });
}

}  // namespace sheaf::cli
