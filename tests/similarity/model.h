// Word vectors and their similarity, computed plainly.
#pragma once

#include <map>

#include "tests/sections/fixture.h"

namespace sheaf::test {

using Vector = std::map<std::uint64_t, double>;
using Scores = std::map<std::pair<std::uint32_t, std::uint32_t>, double>;

double dot(const Vector& a, const Vector& b);

void weigh(std::map<std::uint32_t, Vector>& vectors, Weighting weighting);

// The matrix of pairs plus its transpose.
std::map<std::uint32_t, Vector> both_orders_of(const View& store);

class VectorModel {
 public:
  VectorModel(const View& store, const VectorOptions& options);

  // The words that are compared.
  const std::map<std::uint32_t, Vector>& vectors() const { return compared_; }

  // Of every two different words whose dot product is not zero, in both orders.
  Scores scores(Measure measure) const;

 private:
  std::map<std::uint32_t, Vector> all_, compared_;
};

struct Result {
  std::uint32_t a, b;
  double score;

  bool operator==(const Result&) const = default;
};

std::vector<Result> results_of(const std::vector<Similarity>& similar);
std::vector<Result> results_of(const std::vector<RowSimilarity>& similar);

struct Wanted {
  std::uint32_t top = 0;
  std::optional<double> threshold{};
  std::optional<std::uint32_t> only{};
  double tolerance = 1e-11;
};

// That the results are in order and the wanted ones of `scores`. Those within the tolerance of the
// last that is wanted may be there or not.
void expect_best(const std::vector<Result>& results, const Scores& scores, const Wanted& wanted);

// Adds `words` words and about `count` sections of theirs, some opaque and some fractional.
void add_random_sections(Engine& engine, Random& random, std::size_t words, std::size_t count);

// Makes the word of each name, with one section for each entry of its row that is not 0. A column
// is a disjunct of one connector.
std::vector<WordId> add_vectors(Engine& engine, const std::vector<std::string>& names,
                                const std::vector<std::vector<double>>& rows);

// Compares counts as they are, however small.
inline constexpr VectorOptions kPlain{.weighting = Weighting::raw, .min_count = 0};

}  // namespace sheaf::test
