#include "engine/jobs/reading.h"
#include "engine/text/sentence_joiner.h"

namespace sheaf {

// Not a transaction, which would merge into the pools at every call. Only `count` reaches them.
FileReport Engine::count_text(std::string_view utf8, const TextOptions& options) {
  FileReport report;
  core().hold([&] {
    text::BlockReader reader(utf8, files::read_options(core(), options, text::syntax_of(options)));
    text::SentenceJoiner joiner(reader.rules());
    std::vector<text::Token> tokens;
    std::vector<std::uint32_t> lengths;
    const auto take = [&](const text::TokenBlock& block) {
      joiner.join(block, [&](const text::Stretch& sentence) {
        tokens.insert(tokens.end(), sentence.tokens.begin(), sentence.tokens.end());
        lengths.push_back(sentence.tokens.size());
      });
    };
    files::read_blocks(core(), reader, report, take, files::progress_of(core(), "counting"));
    report.sentences = lengths.size();
    report.tokens = tokens.size();

    const Rules rules_before = core().facts().rules;
    const std::size_t words_before = core().vocabulary().size();
    try {
      set_rules(files::counting_rules(core(), options));
      std::vector<WordId> ids;
      files::interning_map(core(), reader.lexicon()).append(tokens, ids);
      count({ids, lengths});
    } catch (...) {
      core().facts().rules = rules_before;
      core().vocabulary().truncate(words_before);
      throw;
    }
  });
  return report;
}

}  // namespace sheaf
