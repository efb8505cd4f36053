#include "engine/text/block_reader.h"
#include "engine/text/sentence_joiner.h"
#include "sheaf/text.h"

namespace sheaf {
namespace {

template <class Input>
void tokenize(Input input, const TextOptions& options, const SentenceVisitor& visit) {
  text::ReadOptions reading = text::read_options(options, text::syntax_of(options));
  reading.bytes_ahead = 8 << 20;  // There is no device to wait for.
  text::BlockReader reader(std::move(input), reading);
  text::SentenceJoiner joiner(reader.rules());
  text::TokenTexts texts(reader.lexicon());
  std::vector<std::string_view> words;
  while (const std::optional<text::TokenBlock> block = reader.next()) {
    joiner.join(*block, [&](const text::Stretch& sentence) {
      words.clear();
      texts.append(sentence.tokens, words);
      visit(words);
    });
  }
}

}  // namespace

void tokenize_files(const Paths& paths, const TextOptions& options, const SentenceVisitor& visit) {
  tokenize(text::list_files(paths, {options.include, options.exclude}).files, options, visit);
}

void tokenize_text(std::string_view utf8, const TextOptions& options,
                   const SentenceVisitor& visit) {
  tokenize(utf8, options, visit);
}

}  // namespace sheaf
