// Options and results of View::collocations.
#pragma once

#include "sheaf/types.h"

namespace sheaf {

// With c a pair's count, L and R its words' sums, N the total and E = L · R / N:
enum class Association : std::uint8_t {
  logdice,  // 14 + log2(2c / (L + R))
  loglik,   // Dunning's G², negative where c < E
  npmi,     // log2(c / E) / −log2(c / N)
  t,        // (c − E) / √c
  mi,       // log2(c / E), as it is stored
  count,    // c
};

// Which pairs are listed, and by what. The filters change no score.
struct CollocationOptions {
  // Only pairs that hold this word, on either side.
  WordId word = kNoWord;
  // The score. All but mi leave out rare pairs, punctuation and a word with itself.
  Association by = Association::logdice;
  // How many pairs to list. At least 1.
  std::size_t top = 20;
  // Leave out pairs with a lower count. At least 0. Default: 5, or less if nothing would show; 0 by
  // mi.
  std::optional<double> min_count{};
  // Keep the pairs with punctuation: the wall, or a word with no letter and no digit.
  bool punctuation = false;
  // Rank the pairs of words that stand next to each other, by their own sums.
  bool adjacent = false;
  // Leave out the pairs with these words, which the store need not have.
  std::vector<std::string> stop{};
};

// A pair, with its score by a measure of association.
struct ScoredPair {
  WordId left{};
  WordId right{};
  double count = 0;
  double mi = kNoMi;
  double score = 0;
};

}  // namespace sheaf
