// Options and results of parsing, sections, similarity and classes.
#pragma once

#include "sheaf/counting.h"
#include "sheaf/types.h"

namespace sheaf {

// Links are tried by falling score, and one is kept when:
enum class ParseMethod : std::uint8_t {
  mst,     // it joins two components;
  planar,  // it joins two components and crosses no kept link;
  mpg,     // `planar` keeps it, or after that it crosses nothing and scores above 0;
  pmfg,    // the graph stays planar.
};

// The link between positions i < j scores MI(word i, word j) - penalty * log2(j - i).
struct ParseOptions {
  ParseMethod method = ParseMethod::planar;
  double penalty = 1;
  double unseen = 0;             // The MI of a pair that has none.
  std::uint32_t max_length = 0;  // Longer sentences go in pieces. 0: 256, or 64 for pmfg.
  bool map_words = true;         // Replace words as earlier substitutions did.
  Reserved reserved{};
};

// Each sentence's links are ordered by left position, then right.
struct Parses {
  std::vector<Link> links{};
  std::vector<std::uint32_t> counts{};
  std::uint64_t split_sentences = 0;

  Links view() const { return {links, counts}; }
};

// Gets one sentence's tokens and links, valid during the visit alone.
using ParseVisitor = std::function<void(std::span<const std::string_view>, std::span<const Link>)>;

enum class ParseFormat : std::uint8_t { ull, conllu };

struct SectionFileOptions {
  FileOptions files{};
  ParseOptions parse{};
  std::optional<ParseFormat> parsed{};  // The files hold parses, which are taken as they are.
  bool replace = false;                 // Drop the sections that are there first.
  Reserved reserved{};
};

enum class Features : std::uint8_t { connectors, disjuncts };
enum class Weighting : std::uint8_t { raw, sqrt, ppmi };
enum class Measure : std::uint8_t { cosine, mi, ranked_mi };

// How sections become one vector for each word.
struct VectorOptions {
  Features over = Features::connectors;
  Weighting weighting = Weighting::sqrt;
  double min_count = 20;        // Compare only words whose section counts add up to this,
  double min_squared_norm = 0;  // and whose weighted vectors reach this. Neither changes a score.
  Reserved reserved{};
};

// With `top`, each word's best partners, as (word, partner). Without it, every pair once, as a < b.
// One of `top` and `threshold` must be set.
struct SimilarOptions {
  VectorOptions vectors{};
  Measure measure = Measure::cosine;
  WordId word = kNoWord;  // Only this word's partners, as (word, partner).
  std::uint32_t top = 0;
  std::optional<double> threshold{};  // Strict.
  Reserved reserved{};
};

struct Similarity {
  WordId a{};
  WordId b{};
  double score = 0;
};

// Row-major, with `values.size() / columns` rows.
struct DenseMatrix {
  std::span<const float> values{};
  std::size_t columns = 0;
};

// `top` and `threshold` work as in SimilarOptions.
struct DenseOptions {
  std::uint32_t top = 0;
  std::optional<float> threshold{};
  Reserved reserved{};
};

struct RowSimilarity {
  std::uint32_t a = 0;
  std::uint32_t b = 0;
  float score = 0;
};

struct ClusterOptions {
  VectorOptions vectors{};
  std::uint32_t classes = 45;         // For spherical k-means.
  std::optional<double> threshold{};  // Instead, merge by cosine above this.
  std::uint64_t seed = 1;
  Reserved reserved{};
};

struct ClusterReport {
  std::uint64_t words = 0;
  std::uint64_t classes = 0;
  std::uint32_t iterations = 0;
  Reserved reserved{};
};

struct SubstitutionCounts {
  std::uint64_t changed = 0;     // Records whose key changed, eliminated ones aside.
  std::uint64_t merged = 0;      // Records that were added into another.
  std::uint64_t eliminated = 0;  // Pairs of an unordered store that became (C, C).
};

struct SubstitutionReport {
  std::uint64_t words = 0;  // Replaced by a class.
  SubstitutionCounts pairs{};
  SubstitutionCounts sections{};
  double eliminated_count = 0;  // What the eliminated pairs had added to N.
  Reserved reserved{};
};

struct LearnOptions {
  FileOptions files{};
  ParseOptions parse{};
  ClusterOptions cluster{};
  std::uint32_t rounds = 1;  // In all, so a store that has been substituted has fewer to go.
  bool replace = false;      // Drop the sections that are there first.
  Reserved reserved{};
};

struct LearnReport {
  FileReport counted{};
  FileReport parsed{};  // In the last round.
  ClusterReport clustered{};
  Reserved reserved{};
};

}  // namespace sheaf
