#include <numeric>
#include <unordered_map>

#include "base/fail.h"
#include "base/say.h"
#include "engine/evaluate/rating_file.h"
#include "engine/evaluate/statistics.h"
#include "engine/evaluate/words.h"
#include "engine/stages/dense_vectors/dense_vectors.h"
#include "engine/stages/similar/similar.h"
#include "sheaf/evaluate.h"

namespace sheaf {
namespace evaluate {
namespace {

// MEN marks nouns, verbs and adjectives, as in `berry-n`.
std::string_view without_suffix(std::string_view word) {
  const bool marked = word.size() > 2 && word[word.size() - 2] == '-' &&
                      std::string_view("nvjNVJ").find(word.back()) != std::string_view::npos;
  return marked ? word.substr(0, word.size() - 2) : word;
}

using RowOf = std::function<std::optional<std::uint32_t>(WordId)>;
using CompareRows = std::function<std::vector<double>(std::span<const Key>)>;

RatingReport rank(detail::Core& core, const std::vector<Rating>& ratings, const RowOf& row_of_id,
                  const CompareRows& compare) {
  const auto row_of = [&](std::string_view word) {
    const auto row = row_of_id(find_word(core, word));
    return row ? row : row_of_id(find_word(core, without_suffix(word)));
  };
  std::vector<Key> pairs;
  std::vector<double> rated;
  for (const Rating& rating : ratings) {
    const auto a = row_of(rating.a), b = row_of(rating.b);
    if (!a || !b) continue;
    pairs.push_back(make_key(*a, *b));
    rated.push_back(rating.value);
  }
  return {ratings.size(), pairs.size(), spearman(rated, compare(pairs))};
}

RatingReport rank_sparse(detail::Core& core, const std::vector<Rating>& ratings,
                         const RatingOptions& options) {
  const Workspace space = core.workspace();
  const WordVectors vectors =
      build_vectors(space, options_for_similarity(space, options.vectors), options.measure);
  give_notices(space, vectors, options.vectors);
  return rank(
      core, ratings, [&](WordId word) { return vectors.row_of(word); },
      [&](auto pairs) { return compare_pairs(space.device, vectors, options.measure, pairs); });
}

RatingReport rank_dense(detail::Core& core, const std::vector<Rating>& ratings,
                        const RatingOptions& options) {
  const auto& [over, weighting, min_count, min_squared_norm] = options.vectors;
  if (over.value_or(Features::pairs) != Features::pairs ||
      weighting.value_or(Weighting::ppmi) != Weighting::ppmi ||
      options.measure != Measure::cosine || min_squared_norm != 0) {
    fail(ErrorCode::invalid_argument,
         "dense vectors come from the pairs' PPMI, have length 1 and are compared by cosine; with "
         "{}, leave out {}, {}, {} and {}",
         say::option("dimensions"), say::option("over"), say::option("weighting"),
         say::option("min_squared_norm"), say::option("measure"));
  }
  const DenseVectors vectors =
      find_dense_vectors(core.workspace(), {options.dimensions, min_count, options.seed});
  std::unordered_map<WordId, std::optional<std::uint32_t>> rows;
  for (std::uint32_t row = 0; const WordId word : vectors.words) rows[word] = row++;
  const auto cosines_of = [&](std::span<const Key> pairs) {
    std::vector<double> cosines;
    for (const Key pair : pairs) {
      const auto a = vectors.row(high_of(pair)), b = vectors.row(low_of(pair));
      cosines.push_back(std::inner_product(a.begin(), a.end(), b.begin(), 0.0));
    }
    return cosines;
  };
  return rank(
      core, ratings, [&](WordId word) { return rows[word]; }, cosines_of);
}

}  // namespace
}  // namespace evaluate

RatingReport evaluate_similarity(const Engine& engine, const Paths& ratings,
                                 const RatingOptions& options) {
  return engine.core().read([&] {
    const auto rank = options.dimensions == 0 ? evaluate::rank_sparse : evaluate::rank_dense;
    return rank(engine.core(), evaluate::read_ratings(ratings, options.encoding), options);
  });
}

}  // namespace sheaf
