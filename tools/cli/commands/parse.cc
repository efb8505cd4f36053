#include "cli/command.h"
#include "cli/parse_formats.h"
#include "cli/results.h"

namespace sheaf::cli {
namespace {

class ParseCommand final : public Command {
  enum class Format : std::uint8_t { text, ull, conllu };

  Syntax declare() override {
    Syntax syntax{"parse", "Link the words of each sentence", "Parsing does not change the store.",
                  "echo 'The old man opened the door.' | sheaf parse my.store -"};
    add_store(syntax, store_);
    add_inputs(syntax, paths_);
    add_flags(syntax, text_, kPairRules);
    add_flags(syntax, options_);
    syntax.option("--format", choice("text|ull|conllu", format_),
                  "Arcs above the sentence (the default), a list of links, or CoNLL-U.");
    return syntax;
  }

  void run(Session& session) override {
    if (session.json() && format_) fail_usage("give --json or --format, not both");
    const Engine& engine = session.mirror(session.read(store_));
    Output& out = session.out();
    JsonStream array(out);
    std::uint64_t number = 0;
    const auto print = [&](Tokens tokens, std::span<const Link> links, Heads heads) {
      if (session.json()) return array.add(json_of(tokens, links, heads));
      if (format_ == Format::ull) return out.write(as_ull(tokens, links));
      if (format_ == Format::conllu) return out.write(as_conllu(tokens, links, ++number, heads));
      out.write(as_arcs(tokens, links, out.columns(), heads) + '\n');
    };
    const FileReport report = engine.parse_files(paths_, text_, options_, print);
    if (session.json()) array.finish();
    notice_split_sentences(session, report);
  }

  std::filesystem::path store_;
  Paths paths_;
  TextOptions text_;
  ParseOptions options_;
  std::optional<Format> format_;
};

}  // namespace

std::unique_ptr<Command> make_parse() { return std::make_unique<ParseCommand>(); }

}  // namespace sheaf::cli
