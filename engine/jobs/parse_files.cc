#include "engine/jobs/jobs.h"
#include "engine/jobs/reading.h"
#include "engine/stages/parse/parse_steps.h"
#include "engine/stages/parse/word_habits.h"
#include "engine/text/sentence_joiner.h"
#include "engine/text/unicode.h"

namespace sheaf::files {
namespace {

constexpr std::size_t kParseBatchTokens = 1 << 20;

// Sentences that wait to be parsed.
struct UnparsedBatch {
  std::vector<std::string_view> words;
  std::vector<WordId> ids;
  std::vector<std::uint32_t> lengths;
};

void visit_parses(const UnparsedBatch& batch, const Parses& parses, const TreeVisitor& visit) {
  std::span words = batch.words;
  std::span links = parses.links;
  std::span heads = parses.heads;
  for (std::size_t i = 0; i < batch.lengths.size(); ++i) {
    const std::size_t with_heads = parses.heads.empty() ? 0 : batch.lengths[i];
    visit(words.first(batch.lengths[i]), links.first(parses.counts[i]), heads.first(with_heads));
    heads = heads.subspan(with_heads);
    words = words.subspan(batch.lengths[i]);
    links = links.subspan(parses.counts[i]);
  }
}

}  // namespace

FileReport parse_files(const Engine& engine, const Paths& paths, const TextOptions& text,
                       const ParseOptions& options, const TreeVisitor& visit) {
  detail::Core& core = engine.core();
  FileReport report;
  text::BlockReader reader(list_inputs(paths, text, core.observer()),
                           read_options(core, text, text::syntax_of(text)));
  text::SentenceJoiner joiner(reader.rules());
  text::TokenTexts words(reader.lexicon());
  text::TokenMap<WordId> ids(reader.lexicon(), [&core](const std::string& word) {
    const WordId id = core.vocabulary().find(word);
    return id == kNoWord && text::is_punctuation(word) ? kUnknownPunctuation : id;
  });
  UnparsedBatch batch;
  const std::size_t step_tokens = StepShare(core.device(), options).tokens_in_a_step();
  const auto poll = progress_of(core, "parsing");

  const auto parse_batch = [&] {
    const Parses parses = engine.parse({batch.ids, batch.lengths}, options);
    report.sentences += batch.lengths.size();
    report.tokens += batch.ids.size();
    report.split_sentences += parses.split_sentences;
    visit_parses(batch, parses, visit);
    batch = {};
  };
  const auto take = [&](const text::TokenBlock& block) {
    joiner.join(block, [&](const text::Stretch& sentence) {
      words.append(sentence.tokens, batch.words);
      ids.append(sentence.tokens, batch.ids);
      batch.lengths.push_back(sentence.tokens.size());
      if (batch.ids.size() < step_tokens) return;
      parse_batch();
      poll(block.origin.progress);
    });
    if (batch.ids.size() >= kParseBatchTokens) parse_batch();
  };
  read_blocks(core, reader, report, take, poll);
  parse_batch();
  return report;
}

}  // namespace sheaf::files
