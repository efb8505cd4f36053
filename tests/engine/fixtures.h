#pragma once

#include <random>

#include "engine/state/core.h"
#include "tests/support/pair_model.h"
#include "tests/support/support.h"

namespace sheaf::test {

inline Engine open_with(const std::filesystem::path& store, const OpenOptions& options,
                        const detail::Seams& seams) {
  return Engine(std::make_unique<detail::Core>(store, options, seams));
}

// Makes sure of the words "w0" to "w<count - 1>", which get the ids 0 to count - 1 in a new store.
inline std::vector<WordId> numbered_words(Engine& engine, std::size_t count) {
  std::vector<std::string> texts(count);
  for (std::size_t i = 0; i < count; ++i) texts[i] = "w" + std::to_string(i);
  return engine.intern_words(texts);
}

struct Text {
  std::vector<WordId> tokens;
  std::vector<std::uint32_t> lengths;

  operator Sentences() const { return {tokens, lengths}; }
};

// Low ids are far more frequent, as in real text.
inline WordId random_word(std::mt19937& random, std::size_t words) {
  return WordId{std::uint32_t(std::pow(words + 1.0, random() / 4294967296.0) - 1)};
}

inline Text random_text(std::mt19937& random, std::size_t sentences, std::size_t words,
                        std::uint32_t longest = 20) {
  Text text;
  for (std::size_t i = 0; i < sentences; ++i) {
    text.lengths.push_back(random() % (longest + 1));
    for (std::uint32_t j = 0; j < text.lengths.back(); ++j) {
      text.tokens.push_back(random_word(random, words));
    }
  }
  return text;
}

inline std::vector<Pair> pairs_in(const View& view, WordRange range = {}) {
  std::vector<Pair> pairs;
  view.scan_pairs([&](auto batch) { pairs.insert(pairs.end(), batch.begin(), batch.end()); },
                  range);
  return pairs;
}

// To the bit.
inline bool agrees(const Pair& pair, const PairModel::Record& record) {
  return pair.count == record.count &&
         (pair.mi == record.mi || (std::isnan(pair.mi) && std::isnan(record.mi)));
}

inline void expect_equal_sums(const View& view, const PairModel& model) {
  PairModel::Sums sums = model.sums();
  auto occurrences = model.occurrences;
  EXPECT_EQ(view.info().pairs, model.pairs.size());
  EXPECT_EQ(view.info().observations, sums.total);
  std::uint32_t id = 0;
  for (const Word& word : view.words()) {
    const WordId at{id++};
    ASSERT_EQ(std::tuple(word.count, word.left_sum, word.right_sum),
              std::tuple(occurrences[at], sums.left[at], sums.right[at]))
        << word.text;
  }
}

inline void expect_equal(const View& view, const PairModel& model) {
  const std::vector<Pair> pairs = pairs_in(view);
  ASSERT_EQ(pairs.size(), model.pairs.size());
  auto expected = model.pairs.begin();
  for (const Pair& pair : pairs) {
    const auto& [key, record] = *expected++;
    ASSERT_TRUE(std::pair(pair.left, pair.right) == key && agrees(pair, record))
        << index_of(pair.left) << " " << index_of(pair.right) << " has " << pair.count << " and "
        << pair.mi << ", not " << record.count << " and " << record.mi;
  }
  expect_equal_sums(view, model);
}

}  // namespace sheaf::test
