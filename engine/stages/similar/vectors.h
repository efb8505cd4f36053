#pragma once

#include "engine/state/core.h"

namespace sheaf {

// A sparse matrix by rows. The indices of a row rise, and every value is above 0.
struct SparseRows {
  gpu::Column<std::uint32_t> starts{};  // With one more entry for the end.
  gpu::Column<std::uint32_t> indices{};
  gpu::Column<double> values{};
};

// The weighted vectors of the words that are compared, one row each.
struct WordVectors {
  std::vector<WordId> words{};                // Rising.
  std::vector<double> counts{};               // The sum of each word's sections.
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

// Throws ErrorCode::not_ready without sections. The caller holds the core.
WordVectors build_vectors(detail::Core& core, const VectorOptions& options,
                          Measure measure = Measure::cosine);

// Tells the user of sections that were skipped, and that no word is compared if that is so.
void give_notices(const WordVectors& vectors, const VectorOptions& options,
                  const Observer& observer);

// For each shared feature, the rows that hold it.
SparseRows transpose(gpu::Device& device, const WordVectors& vectors);

}  // namespace sheaf
