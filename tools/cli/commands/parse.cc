#include "cli/command.h"
#include "cli/parse_formats.h"

namespace sheaf::cli {

void parse_command(const Run& run) {
  enum class Format : std::uint8_t { text, ull, conllu };
  Syntax syntax{"parse", "Link the words of each sentence", "Parsing does not change the store.",
                "echo 'The old man opened the door.' | sheaf parse my.store -"};
  std::filesystem::path store;
  Paths paths;
  TextOptions text;
  ParseOptions options;
  std::optional<Format> format;
  add_store(syntax, store);
  add_inputs(syntax, paths);
  add_flags(syntax, text, kPairRules);
  add_flags(syntax, options);
  syntax.option("--format", choice("text|ull|conllu", format),
                "Arcs above the sentence (the default), a list of links, or CoNLL-U.");

  run(syntax, [&](Session& session) {
    if (session.json() && format) fail_usage("give --json or --format, not both");
    const Engine& engine = session.mirror(session.read(store));
    Output& out = session.out();
    JsonStream array(out);
    std::uint64_t number = 0;
    const auto print = [&](Tokens tokens, std::span<const Link> links, Heads heads) {
      if (session.json()) return array.add(json_of(tokens, links, heads));
      if (format == Format::ull) return out.write(as_ull(tokens, links));
      if (format == Format::conllu) return out.write(as_conllu(tokens, links, ++number, heads));
      out.write(as_arcs(tokens, links, out.columns(), heads) + '\n');
    };
    const FileReport report = engine.parse_files(paths, text, options, print);
    if (session.json()) array.finish();
    notice_split_sentences(session, report);
  });
}

}  // namespace sheaf::cli
