// Options and results of parsing, sections, similarity and classes.
#pragma once

#include "sheaf/counting.h"
#include "sheaf/types.h"

namespace sheaf {

// The first four try links by falling score, and keep one when:
enum class ParseMethod : std::uint8_t {
  mst,         // it joins two components;
  planar,      // it joins two components and crosses no kept link;
  mpg,         // `planar` keeps it, or after that it crosses nothing and scores above 0;
  pmfg,        // the graph stays planar.
  projective,  // Exactly the best projective tree, in which each word has a head.
  automatic,   // `projective` in a store that keeps adjacent pairs, and else `planar`.
};

// The link between positions i < j scores MI(word i, word j) - penalty * log2(j - i). For
// projective, the words' frequencies and habits count too.
struct ParseOptions {
  // The best tree; the best tree without crossings; that tree with further links; the best planar
  // graph; or the best tree with heads. automatic is projective with adjacent pairs and else
  // planar, but sections that are there keep their method.
  ParseMethod method = ParseMethod::automatic;
  // Take this many times log2 of a link's length from its score. Default: 1, or 2 for projective.
  std::optional<double> penalty{};
  // The MI of a pair that has none.
  double unseen = 0;
  // Parse longer sentences in pieces. Default: 256, or 64 for pmfg.
  std::uint32_t max_length = 0;
  // Replace words as earlier substitutions did.
  bool map_words = true;

  bool operator==(const ParseOptions&) const = default;
};

// The head of a root: of the wall if there is one, and of each piece of a split sentence.
inline constexpr std::uint32_t kNoHead = 0xFFFFFFFF;

// Each sentence's links are ordered by left position, then right.
struct Parses {
  std::vector<Link> links{};
  std::vector<std::uint32_t> counts{};
  std::uint64_t split_sentences = 0;
  // For each token, its head's position in the sentence, or kNoHead. Empty unless the method is
  // projective.
  std::vector<std::uint32_t> heads{};

  Links view() const { return {links, counts}; }
};

// Gets one sentence's tokens and links, valid during the visit alone.
using ParseVisitor = std::function<void(std::span<const std::string_view>, std::span<const Link>)>;

// Gets its heads too, as in Parses.
using TreeVisitor = std::function<void(std::span<const std::string_view>, std::span<const Link>,
                                       std::span<const std::uint32_t>)>;

enum class ParseFormat : std::uint8_t { ull, conllu };

// How the sections of files are counted.
struct SectionFileOptions {
  FileOptions files{};
  ParseOptions parse{};
  std::optional<ParseFormat> parsed{};  // The files hold parses, which are taken as they are.
  bool replace = false;                 // Drop the sections that are there first.
};

enum class Features : std::uint8_t { connectors, disjuncts, pairs, shapes };
enum class Weighting : std::uint8_t { raw, sqrt, ppmi };
enum class Measure : std::uint8_t { cosine, mi, ranked_mi };

// How sections or pairs become one sparse vector for each word.
struct VectorOptions {
  // What a word's vector counts. Default: connectors, or for similarity pairs if the store has no
  // sections.
  std::optional<Features> over{};
  // sqrt groups words by grammar, and ppmi by meaning. Default: sqrt, or ppmi over pairs.
  std::optional<Weighting> weighting{};
  // Leave out words with fewer sections or, over pairs, occurrences. It changes no score. At least
  // 0.
  double min_count = 20;
  // Leave out words whose weighted vectors have a lower squared norm. At least 0.
  double min_squared_norm = 0;

  bool operator==(const VectorOptions&) const = default;
};

// Each word's best partners, as (word, partner). With a threshold alone, every pair once, as a < b.
struct SimilarOptions {
  VectorOptions vectors{};
  // How two vectors are compared.
  Measure measure = Measure::cosine;
  // Only this word's partners, as (word, partner).
  WordId word = kNoWord;
  // So many of each word's best partners. Default: 10, or all that pass the threshold.
  std::uint32_t top = 0;
  // Only scores above this.
  std::optional<double> threshold{};

  bool operator==(const SimilarOptions&) const = default;
};

struct Similarity {
  WordId a{};
  WordId b{};
  double score = 0;
};

// How pairs become one dense vector for each word.
struct DenseVectorOptions {
  // The length of a vector. At least 1.
  std::uint32_t dimensions = 100;
  // Leave out words seen less often. Above 5, it changes no other word's vector. At least 0.
  double min_count = 5;
  // The seed of the SVD.
  std::uint64_t seed = 1;
};

// A row of length 1 for each word, the commonest word first.
struct DenseVectors {
  std::vector<WordId> words{};
  std::size_t dimensions = 0;
  std::vector<float> values{};            // Row-major.
  std::vector<double> singular_values{};  // Of the PPMI matrix, falling: one for each dimension.

  std::span<const float> row(std::size_t index) const {
    return std::span(values).subspan(index * dimensions, dimensions);
  }
};

// Row-major, with `values.size() / columns` rows.
struct DenseMatrix {
  std::span<const float> values{};
  std::size_t columns = 0;
};

// The rows come as for SimilarOptions.
struct DenseOptions {
  // So many of each row's best partners. Default: 10, or all that pass the threshold.
  std::uint32_t top = 0;
  // Only scores above this.
  std::optional<float> threshold{};

  bool operator==(const DenseOptions&) const = default;
};

struct RowSimilarity {
  std::uint32_t a = 0;
  std::uint32_t b = 0;
  float score = 0;
};

enum class ClusterMethod : std::uint8_t { automatic, exchange, kmeans, senses };

// How words are grouped into classes.
struct ClusterOptions {
  VectorOptions vectors{};
  // Make so many classes. At least 1.
  std::uint32_t classes = 45;
  // Instead, merge words whose cosine is above this.
  std::optional<double> threshold{};
  // The seed of the random start.
  std::uint64_t seed = 1;
  // By exchange, from adjacent pairs, or by spherical k-means, from vectors. automatic is exchange
  // in a store that keeps adjacent pairs, unless an option of the vectors or a threshold is given.
  // senses makes up to so many votes, which move the sections that words share into classes.
  ClusterMethod method = ClusterMethod::automatic;

  bool operator==(const ClusterOptions&) const = default;
};

// How many words went into how many classes.
struct ClusterReport {
  std::uint64_t words = 0;
  std::uint64_t classes = 0;
  std::uint64_t iterations = 0;
  // For exchange, its natural logarithm: when every word first had one of the classes, and at the
  // end.
  std::optional<double> first_likelihood{};
  std::optional<double> likelihood{};
};

// What a vote moved into its class.
struct VoteReport {
  WordId word_class = kNoWord;  // None if nothing moved.
  std::uint64_t members = 0;    // The words that have a sense in it.
  std::uint64_t sections = 0;
  double count = 0;  // Of those sections.
};

struct SubstitutionCounts {
  std::uint64_t changed = 0;     // Records whose key changed, eliminated ones aside.
  std::uint64_t merged = 0;      // Records that were added into another.
  std::uint64_t eliminated = 0;  // Pairs of an unordered store that became (C, C).
};

// How many words were replaced, and what that did to the records.
struct SubstitutionReport {
  std::uint64_t words = 0;  // Replaced by a class.
  SubstitutionCounts pairs{};
  SubstitutionCounts sections{};
  double eliminated_count = 0;  // What the eliminated pairs had added to N.
};

// How the whole job runs.
struct LearnOptions {
  FileOptions files{};
  ParseOptions parse{};
  ClusterOptions cluster{};
  // How many rounds the store is to have had in all. Each after the first replaces words by their
  // classes, and parses and clusters again. At least 1.
  std::uint32_t rounds = 1;
  // Drop the sections that are there first.
  bool replace = false;
};

struct LearnReport {
  FileReport counted{};
  FileReport parsed{};  // In the last round.
  ClusterReport clustered{};
};

}  // namespace sheaf
