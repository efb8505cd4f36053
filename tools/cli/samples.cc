#include "cli/samples.h"

#include <algorithm>
#include <cmath>
#include <set>

#include "cli/highlights.h"

namespace sheaf::cli {
namespace {

constexpr std::size_t kTokensToRead = 40'000;
constexpr int kFewestTokens = 7;
constexpr int kMostTokens = 12;
constexpr int kContentWords = 3;
constexpr std::size_t kLongestSample = 40;  // A longer sentence shows only its beginning.

constexpr std::string_view kEnglish =
    "The old man opened the door. She had never seen such a beautiful house. "
    "He looked at her for a long time. They went back into the other room. "
    "I do not know what you mean. It was the first time in many years. "
    "We will have to find another way. There is no reason to think so. "
    "This is one of the most important things. The cat sat on the mat.";

TextOptions with_rules_of(const View& store, TextOptions text) {
  const Rules fixed = store.info().rules;
  const auto differ = [](const auto& a, const auto& b) { return a && b && a != b; };
  if (differ(text.rules.letter_case, fixed.letter_case) || differ(text.rules.wall, fixed.wall)) {
    throw Error(ErrorCode::conflict,
                "the store was counted with another --case or --wall; leave those flags out");
  }
  if (fixed.letter_case) text.rules.letter_case = fixed.letter_case;
  if (fixed.wall) text.rules.wall = fixed.wall;
  text.threads = 1;
  return text;
}

std::vector<Sentence> first_sentences(const Paths& paths, const TextOptions& text) {
  struct Enough {};
  std::vector<Sentence> sentences;
  std::size_t read = 0;
  try {
    tokenize_files(paths, text, [&](Tokens tokens) {
      sentences.emplace_back(tokens.begin(),
                             tokens.begin() + std::min(tokens.size(), kLongestSample));
      if ((read += tokens.size()) >= kTokensToRead) throw Enough{};
    });
  } catch (const Enough&) {
  }
  return sentences;
}

std::vector<Sentence> english_sentences(const View& store, std::size_t count) {
  std::vector<Sentence> sentences;
  tokenize_text(kEnglish, with_rules_of(store, {}), [&](Tokens tokens) {
    Sentence sentence(tokens.begin(), tokens.end());
    const bool known = std::ranges::count(store.find_words(sentence), kNoWord) == 0;
    if (known && sentences.size() < count) sentences.push_back(std::move(sentence));
  });
  return sentences;
}

}  // namespace

// The opening of a book is often its title and its licence, which its own text hardly resembles. So
// sentences are judged by the counts of the whole store.
std::vector<Sentence> sample_sentences(const View& store, const Labels& labels, const Paths& paths,
                                       TextOptions text, std::size_t count) {
  if (paths.empty()) return english_sentences(store, count);
  const std::vector<WordId> commonest = commonest_words(labels, 5000);
  const double function_count =
      commonest.empty() ? 0 : labels.count(commonest[function_words(commonest, labels)]);

  // Best first: a length that draws well, no punctuation within, content words, and no rare word.
  std::set<std::tuple<int, std::ptrdiff_t, int, double, Sentence>> ranked;
  for (const Sentence& sentence : first_sentences(paths, with_rules_of(store, std::move(text)))) {
    const auto length = static_cast<int>(sentence.size());
    double rarest = HUGE_VAL;
    int content_words = 0;
    for (const WordId id : store.find_words(sentence)) {
      const double seen = id == kNoWord ? 0 : labels.count(id);
      rarest = std::min(rarest, seen);
      content_words += seen < function_count / 2 ? 1 : 0;
    }
    ranked.emplace(std::max({kFewestTokens - length, length - kMostTokens, 0}),
                   std::count_if(sentence.begin(), sentence.end() - 1, std::not_fn(has_letter)),
                   std::max(kContentWords - content_words, 0), -rarest, sentence);
  }
  std::vector<Sentence> best;
  for (const auto& entry : ranked) {
    if (best.size() < count) best.push_back(std::get<Sentence>(entry));
  }
  return best;
}

std::vector<SampleParse> parse_samples(const Engine& engine, std::span<const Sentence> sentences,
                                       const ParseOptions& options) try {
  std::vector<SampleParse> parses;
  for (const Sentence& sentence : sentences) {
    const auto length = static_cast<std::uint32_t>(sentence.size());
    Parses found = engine.parse({engine.find_words(sentence), {&length, 1}}, options);
    parses.push_back({sentence, std::move(found.links), std::move(found.heads)});
  }
  return parses;
} catch (const Error& error) {
  if (error.code() != ErrorCode::not_ready) throw;
  return {};
}

}  // namespace sheaf::cli
