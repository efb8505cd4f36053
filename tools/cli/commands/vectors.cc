#include <ostream>

#include "cli/command.h"

namespace sheaf::cli {

void vectors_command(const Run& run) {
  Syntax syntax{"vectors", "Write a dense vector for each word, as gensim loads them",
                "They come from the pairs, by PPMI and a randomised SVD. The file appears whole "
                "or not at all.",
                "sheaf vectors my.store -o words.vec"};
  std::filesystem::path store;
  formats::VectorExportOptions options;
  add_store(syntax, store);
  add_flags(syntax, options);
  syntax.flag("--output").letter = 'o';
  syntax.flag("--output").required = true;

  run(syntax, [&](Session& session) {
    const bool to_stream = formats::is_standard_output(options.output);
    if (to_stream && session.json()) fail_usage("--json and -o - both want standard output");
    const Engine& engine = session.mirror(session.read(store));
    options.stream = &session.out().stream();
    if (!to_stream) session.defer_interrupts();
    const std::uint64_t words = formats::export_word_vectors(engine, options).words;
    if (to_stream) return;
    const std::string output = options.output.string();
    const std::uint32_t dimensions = options.vectors.dimensions;
    session.print({{"output", output}, {"words", words}, {"dimensions", dimensions}},
                  fmt::format("Wrote {}: {} in {}.\n", output, plural(words, "word"),
                              plural(dimensions, "dimension")));
  });
}

}  // namespace sheaf::cli
