#include "engine/jobs/reading.h"
#include "engine/text/sentence_joiner.h"

namespace sheaf {

// All the text is read before anything changes, so that this is one small change and not a job.
FileReport Engine::count_text(std::string_view utf8, const TextOptions& options) {
  FileReport report;
  core().read([&] {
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

    core().change([&] {
      core().fix_rules(files::counting_rules(core(), options));
      files::notice_new_token_rules(core(), reader.rules().syntax);
      std::vector<WordId> ids;
      files::interning_map(core(), reader.lexicon()).append(tokens, ids);
      if (!ids.empty()) core().buffer_for_last_step().count({ids, lengths}, {});
    });
  });
  return report;
}

}  // namespace sheaf
