#include <ostream>

#include "cli/command.h"
#include "sheaf/formats.h"

namespace sheaf::cli {
namespace {

class VectorsCommand final : public Command {
  Syntax declare() override {
    Syntax syntax{"vectors", "Write a dense vector for each word, as gensim loads them",
                  "They come from the pairs, by PPMI and a randomised SVD. The file appears whole "
                  "or not at all.",
                  "sheaf vectors my.store -o words.vec"};
    add_store(syntax, store_);
    add_flags(syntax, options_);
    Option& output = syntax.flag("--output");
    output.letter = 'o';
    output.required = true;
    return syntax;
  }

  void run(Session& session) override {
    const bool to_stream = formats::is_standard_output(options_.output);
    if (to_stream && session.json()) fail_usage("--json and -o - both want standard output");
    const Engine& engine = session.mirror(session.read(store_));
    std::ostream stream(&session.out());
    stream.exceptions(std::ios::badbit);
    options_.stream = &stream;
    if (!to_stream) session.defer_interrupts();
    const std::uint64_t words = formats::export_word_vectors(engine, options_).words;
    if (to_stream) return;
    const std::string output = options_.output.string();
    const std::uint32_t dimensions = options_.vectors.dimensions;
    session.print({{"output", output}, {"words", words}, {"dimensions", dimensions}},
                  fmt::format("Wrote {}: {} in {}.\n", output, plural(words, "word"),
                              plural(dimensions, "dimension")));
  }

  std::filesystem::path store_;
  formats::VectorExportOptions options_;
};

}  // namespace

std::unique_ptr<Command> make_vectors() { return std::make_unique<VectorsCommand>(); }

}  // namespace sheaf::cli
