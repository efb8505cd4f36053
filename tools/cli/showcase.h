// What a person would first want to see of a store: a few common content words with their company,
// and the classes that are easiest to recognise. Nothing here knows a language.
#pragma once

#include "cli/highlights.h"

namespace sheaf::cli {

// Neither list has function words.
struct WordPortrait {
  WordId word{};
  std::vector<WordId> collocates{};  // By logDice, the best first.
  std::vector<WordId> similar{};     // The best first.
};

struct Showcase {
  std::vector<WordPortrait> words{};
  std::vector<WordClass> classes{};  // All of them, the clearest first.
};

// With up to so many words. Where the vectors do not fit the device, it says so, and has no similar
// words and the largest class first.
Showcase showcase_of(const Engine& engine, const Labels& labels, std::size_t words,
                     Console& console);

}  // namespace sheaf::cli
