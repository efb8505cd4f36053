// The most telling parts of a store, which summaries and the report show.
#pragma once

#include "cli/results.h"

namespace sheaf::cli {

// The strongest among the pairs that have been seen often enough for their MI to mean something.
struct StrongPairs {
  double min_count = 0;
  std::vector<Pair> pairs{};
};

StrongPairs strong_pairs(const View& view, std::size_t top);

// " seen 20 times or more", or nothing.
std::string condition_of(const StrongPairs& strong);

struct CommonSection {
  WordId word{};
  std::vector<Connector> connectors{};
  double count = 0;
};

// Among the commonest sections without punctuation, those with the most connectors; one for a word.
std::vector<CommonSection> common_sections(const View& view, const Labels& labels, std::size_t top);

struct WordClass {
  WordId id{};
  std::vector<WordId> members{};  // The commonest first.
};

// The class with the most members first.
std::vector<WordClass> classes_of(const View& view, const Labels& labels);

// A few lines under a heading, or nothing if there are no classes.
std::string largest_classes_text(std::span<const WordClass> classes, const Labels& labels);

// "9,000 words into 45 classes".
std::string describe(const ClusterReport& report);

}  // namespace sheaf::cli
