// For the tests of adjacent pairs, and of the two stages that stand on them.
#pragma once

#include <map>

#include "tests/engine/fixtures.h"

namespace sheaf::test {

// By the words' labels, with "" for the edge of a sentence.
using Bigrams = std::map<std::pair<std::string, std::string>, double>;

inline std::vector<std::string> labels_in(const View& view) {
  std::vector<std::string> labels;
  for (const Word& word : view.words()) labels.push_back(label_of(word));
  return labels;
}

inline void add_bigrams(Bigrams& bigrams, const Text& text, std::span<const std::string> labels,
                        bool with_edges = false) {
  const WordId* token = text.tokens.data();
  for (const std::uint32_t length : text.lengths) {
    std::string before;
    for (std::uint32_t i = 0; i < length; ++i) {
      const std::string& label = labels[index_of(*token++)];
      if (with_edges || i > 0) ++bigrams[{before, label}];
      before = label;
    }
    if (with_edges && length > 0) ++bigrams[{before, ""}];
  }
}

inline Bigrams adjacent_pairs_in(const View& view, WordRange range = {}) {
  const std::vector<std::string> labels = labels_in(view);
  Bigrams bigrams;
  const auto add = [&](std::span<const Pair> pairs) {
    for (const Pair& pair : pairs) {
      bigrams[{labels[index_of(pair.left)], labels[index_of(pair.right)]}] = pair.count;
    }
  };
  view.scan_adjacent_pairs(add, range);
  return bigrams;
}

// Sentences such as "the big dog saw a cat .", one a line.
inline std::string grammar_lines(unsigned seed, std::size_t lines) {
  std::mt19937 random(seed);
  const auto one_of = [&](std::vector<const char*> words) {
    return std::string(words[random() % words.size()]) + ' ';
  };
  std::string text;
  for (std::size_t phrase = 0; phrase < 2 * lines; ++phrase) {
    text += one_of({"the", "a"});
    if (random() % 2 == 0) text += one_of({"big", "old", "red"});
    text += one_of({"dog", "cat", "man", "bird"});
    text += phrase % 2 == 0 ? one_of({"saw", "fed", "bit"}) : ".\n";
  }
  return text;
}

// The parameter is whether the device is taken for a wide one.
class InBothShapes : public ::testing::TestWithParam<bool> {
 protected:
  static Engine with_adjacent_pairs(bool wide, const OpenOptions& options = {}) {
    Engine engine = open_with({}, options, {.wide = wide});
    engine.set_rules({.adjacent = true});
    return engine;
  }

  std::mt19937 random{11};
};

inline std::string name_of_shape(const ::testing::TestParamInfo<bool>& test) {
  return test.param ? "wide" : "narrow";
}

}  // namespace sheaf::test
