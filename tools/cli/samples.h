// A few sentences to show the parser at work.
#pragma once

#include "cli/parse_formats.h"
#include "cli/results.h"

namespace sheaf::cli {

using Sentence = std::vector<std::string>;

struct SampleParse {
  Sentence tokens{};
  std::vector<Link> links{};
  std::vector<std::uint32_t> heads{};  // As in Parses, so empty unless it is projective.

  std::vector<std::string_view> views() const { return {tokens.begin(), tokens.end()}; }
};

// Up to `count` sentences from the beginning of the files: short ones in common words, for choice.
// Without files, plain English sentences all of whose words the store knows.
std::vector<Sentence> sample_sentences(const View& store, const Labels& labels, const Paths& paths,
                                       TextOptions text, std::size_t count);

// Nothing if the store has no MI to parse by.
std::vector<SampleParse> parse_samples(const Engine& engine, std::span<const Sentence> sentences,
                                       const ParseOptions& options);

}  // namespace sheaf::cli
