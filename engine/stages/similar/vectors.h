// From sections or pairs to one sparse vector for each word:
//
// 1. Each word's features are counted: its disjuncts, the connectors in them, or its partners.
// 2. The counts are weighted, and the words that are frequent enough are chosen.
// 3. The features that only one chosen word holds are dropped, once they are in its norm.
#pragma once

#include "engine/state/workspace.h"
#include "sheaf/grammar.h"

namespace sheaf {

// A sparse matrix by rows. The indices of a row rise, and every value is above 0.
struct SparseRows {
  gpu::Column<std::uint32_t> starts{};  // With one more entry for the end.
  gpu::Column<std::uint32_t> indices{};
  gpu::Column<double> values{};
};

// The weighted vectors of the words that are compared, one row each.
struct WordVectors {
  Features over = Features::connectors;
  std::vector<WordId> words{};                // Rising.
  std::vector<double> counts{};               // What VectorOptions::min_count was held against.
  std::vector<std::uint64_t> fingerprints{};  // The same for equal vectors.
  std::uint64_t opaque_sections = 0;

  // Only the features that two or more rows hold, renumbered. The rest add to no dot product, and
  // most disjuncts are of that kind.
  SparseRows shared{};
  std::size_t features = 0;

  gpu::Column<double> squares{};  // f(a, a), over all features.

  // For measures other than cosine, over all words: Σ_b f(a, b), Σf, and the sum of all entries.
  gpu::Column<double> dot_sums{};
  double dot_total = 0;
  double entry_total = 0;

  std::size_t size() const { return words.size(); }
  std::optional<std::uint32_t> row_of(WordId word) const;
};

// Similarity, unlike clustering, turns to the pairs where the store has no sections.
VectorOptions options_for_similarity(const Workspace& space, VectorOptions options);

// Throws ErrorCode::not_ready if the store lacks what the vectors are over.
WordVectors build_vectors(const Workspace& space, const VectorOptions& options,
                          Measure measure = Measure::cosine);

// Tells the user of sections that are stale or were skipped, and if no word is compared.
void give_notices(const Workspace& space, const WordVectors& vectors, const VectorOptions& options);

// For each shared feature, the rows that hold it.
SparseRows transpose(gpu::Device& device, const WordVectors& vectors);

}  // namespace sheaf
