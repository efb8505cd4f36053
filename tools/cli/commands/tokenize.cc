#include "cli/command.h"

namespace sheaf::cli {
namespace {

class TokenizeCommand final : public Command {
  Syntax declare() override {
    Syntax syntax{"tokenize", "Print text as count sees it",
                  "Each sentence is one line, with one space between its tokens.",
                  "sheaf tokenize novel.txt | head"};
    add_inputs(syntax, paths_);
    add_flags(syntax, options_, kPairRules);
    return syntax;
  }

  void run(Session& session) override {
    constexpr std::uint64_t kSentencesPerReport = 4096;
    JsonStream array(session.out());
    std::uint64_t sentences = 0;
    tokenize_files(paths_, options_, [&](std::span<const std::string_view> tokens) {
      if (session.json()) {
        array.add(Json::array(tokens));
      } else {
        session.out().write(joined(tokens, " ") + '\n');
      }
      if (++sentences % kSentencesPerReport == 0) {
        session.console().show({"tokenize", "sentences", sentences});
      }
    });
    if (session.json()) array.finish();
  }

  Paths paths_;
  TextOptions options_;
};

}  // namespace

std::unique_ptr<Command> make_tokenize() { return std::make_unique<TokenizeCommand>(); }

}  // namespace sheaf::cli
