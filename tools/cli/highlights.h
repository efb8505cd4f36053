// The most telling parts of a store, which summaries and the report show.
#pragma once

#include "cli/results.h"

namespace sheaf::cli {

// The strongest among the pairs that have been seen often enough for their MI to mean something.
std::vector<Pair> strong_pairs(const View& view, std::size_t top);

// Whether it has a letter, and is not the wall.
bool is_word(std::string_view label);

// Up to so many of those, the commonest first.
std::vector<WordId> commonest_words(const Labels& labels, std::size_t count);

// How many of the commonest words make up half of the text, but at most a third of them. In most
// languages those are the function words.
std::size_t function_words(std::span<const WordId> commonest, const Labels& labels);

// As many of the words as fit the columns, with spaces between them.
std::string words_within(std::span<const WordId> words, const Labels& labels, std::size_t columns);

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

// A line for each of the first few under a heading, or nothing if there are no classes.
std::string classes_text(std::string_view heading, std::span<const WordClass> classes,
                         const Labels& labels);

// "9,000 words into 45 classes".
std::string describe(const ClusterReport& report);

}  // namespace sheaf::cli
