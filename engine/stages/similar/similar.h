// Similarity is a sparse matrix times its own transpose, of which only the best scores are kept:
//
// 1. The sections or pairs become one weighted vector for each word (vectors.h).
// 2. A strip of words at a time is multiplied with all words (Comparison). That goes through each
//    feature's holders, which take a sort to list. One word alone is held against each row instead.
// 3. The ranking turns the strip's dot products into scores, and keeps the results
//    (similar_ranking.h). So the whole product is never in memory.
#pragma once

#include "engine/stages/similar/similar_ranking.h"
#include "engine/stages/similar/vectors.h"

namespace sheaf {

// Word vectors that are ready to be multiplied.
class Comparison {
 public:
  Comparison(gpu::Device& device, WordVectors vectors, Measure measure);

  const WordVectors& vectors() const { return vectors_; }
  const Scoring& scoring() const { return scoring_; }

  // How many rows `rank` takes at once.
  std::size_t strip_rows(const gpu::Device& device) const;

  // Compares some rows, given in rising order, with all rows.
  void rank(gpu::Device& device, std::span<const std::uint32_t> rows, Ranking& ranking) const;

 private:
  WordVectors vectors_;
  SparseRows by_feature_;
  Scoring scoring_;
};

std::vector<Similarity> find_similar(const Workspace& space, const SimilarOptions& options);

// The same for the rows of a caller's dense matrix, by cosine.
std::vector<RowSimilarity> find_similar_rows(gpu::Device& device, DenseMatrix matrix,
                                             const DenseOptions& options, const Observer& observer);

// The score of each pair of rows. A zero dot product has the lowest there is.
std::vector<double> compare_pairs(gpu::Device& device, const WordVectors& vectors, Measure measure,
                                  std::span<const Key> pairs);

}  // namespace sheaf
