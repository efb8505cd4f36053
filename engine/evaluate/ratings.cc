#include "engine/evaluate/rating_file.h"
#include "engine/evaluate/statistics.h"
#include "engine/evaluate/words.h"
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

RatingReport rank(detail::Core& core, const std::vector<Rating>& ratings,
                  const RatingOptions& options) {
  const Workspace space = core.workspace();
  const WordVectors vectors = build_vectors(space, options.vectors, options.measure);
  give_notices(space, vectors, options.vectors);
  const auto row_of = [&](std::string_view word) {
    const auto row = vectors.row_of(find_word(core, word));
    return row ? row : vectors.row_of(find_word(core, without_suffix(word)));
  };

  std::vector<Key> pairs;
  std::vector<double> rated;
  for (const Rating& rating : ratings) {
    const auto a = row_of(rating.a), b = row_of(rating.b);
    if (!a || !b) continue;
    pairs.push_back(make_key(*a, *b));
    rated.push_back(rating.value);
  }
  const std::vector<double> scores = compare_pairs(core.device(), vectors, options.measure, pairs);
  return {ratings.size(), pairs.size(), spearman(rated, scores)};
}

}  // namespace
}  // namespace evaluate

RatingReport evaluate_similarity(const Engine& engine, const Paths& ratings,
                                 const RatingOptions& options) {
  return engine.core().read([&] {
    return evaluate::rank(engine.core(), evaluate::read_ratings(ratings, options.encoding),
                          options);
  });
}

}  // namespace sheaf
