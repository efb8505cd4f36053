#include "tests/similarity/model.h"

#include <cmath>

namespace sheaf::test {
namespace {

// For each first word, the score that a result must reach.
std::map<std::uint32_t, double> bars_of(const Scores& scores, std::uint32_t top) {
  std::map<std::uint32_t, std::vector<double>> rows;
  for (const auto& [pair, score] : scores) rows[pair.first].push_back(score);
  std::map<std::uint32_t, double> bars;
  for (auto& [a, row] : rows) {
    std::ranges::sort(row, std::greater());
    bars[a] = top == 0 || top > row.size() ? -HUGE_VAL : row[top - 1];
  }
  return bars;
}

}  // namespace

void weigh(std::map<std::uint32_t, Vector>& vectors, Weighting weighting) {
  Vector word_sums, feature_sums;
  double total = 0;
  for (const auto& [word, vector] : vectors) {
    for (const auto& [feature, count] : vector) {
      word_sums[word] += count;
      feature_sums[feature] += count;
      total += count;
    }
  }
  for (auto& [word, vector] : vectors) {
    for (auto& [feature, value] : vector) {
      const double mi = std::log2(value * total / (word_sums[word] * feature_sums[feature]));
      if (weighting == Weighting::sqrt) value = std::sqrt(value);
      if (weighting == Weighting::ppmi) value = std::max(mi, 0.0);
    }
  }
}

std::map<std::uint32_t, Vector> both_orders_of(const View& store) {
  std::map<std::uint32_t, Vector> vectors;
  store.scan_pairs([&](std::span<const Pair> pairs) {
    for (const Pair& pair : pairs) {
      vectors[index_of(pair.left)][index_of(pair.right)] += pair.count;
      vectors[index_of(pair.right)][index_of(pair.left)] += pair.count;
    }
  });
  return vectors;
}

double dot(const Vector& a, const Vector& b) {
  if (b.size() < a.size()) return dot(b, a);
  double sum = 0;
  for (const auto& [feature, value] : a) {
    if (const auto other = b.find(feature); other != b.end()) sum += value * other->second;
  }
  return sum;
}

VectorModel::VectorModel(const View& store, const VectorOptions& options) {
  Vector counts;
  store.scan_sections([&](std::span<const Section> sections) {
    std::vector<DisjunctId> ids;
    for (const Section& section : sections) ids.push_back(section.disjunct);
    const std::vector<Disjunct> disjuncts = store.disjuncts(ids);
    for (std::size_t i = 0; i < ids.size(); ++i) {
      const auto [word, disjunct, count] = sections[i];
      counts[index_of(word)] += count;
      if (options.over == Features::disjuncts) {
        all_[index_of(word)][index_of(disjunct)] = count;
        continue;
      }
      for (const auto [linked, side] : disjuncts[i].connectors) {
        all_[index_of(word)][2 * index_of(linked) + (side == Side::right)] += count;
      }
    }
  });
  if (options.over == Features::pairs) {
    all_ = both_orders_of(store);
    for (std::uint32_t id = 0; const Word& word : store.words()) counts[id++] = word.count;
  }
  weigh(all_, options.weighting.value_or(Weighting::sqrt));
  for (const auto& [word, vector] : all_) {
    const double square = dot(vector, vector);
    if (counts[word] >= options.min_count && square >= options.min_squared_norm && square > 0) {
      compared_[word] = vector;
    }
  }
}

Scores VectorModel::scores(Measure measure) const {
  Vector sums, squares;
  double all_dots = 0, all_entries = 0;
  for (const auto& [a, vector] : all_) {
    squares[a] = dot(vector, vector);
    for (const auto& [feature, value] : vector) all_entries += value;
    if (measure == Measure::cosine) continue;
    for (const auto& [b, other] : all_) sums[a] += dot(vector, other);
    all_dots += sums[a];
  }

  Scores scores;
  for (const auto& [a, mine] : compared_) {
    for (const auto& [b, theirs] : compared_) {
      const double f = a == b ? 0 : dot(mine, theirs);
      if (f == 0) continue;
      const double chance = sums[a] / all_dots * (sums[b] / all_dots);
      const double mi = std::log2(f / all_dots / chance);
      const double ranked =
          mi + std::log2(chance) / 2 - std::log2(all_dots / (all_entries * all_entries));
      scores[{a, b}] = measure == Measure::cosine ? f / std::sqrt(squares[a] * squares[b])
                       : measure == Measure::mi   ? mi
                                                  : ranked;
    }
  }
  return scores;
}

std::vector<Result> results_of(const std::vector<Similarity>& similar) {
  std::vector<Result> results;
  results.reserve(similar.size());
  for (const auto& [a, b, score] : similar) results.push_back({index_of(a), index_of(b), score});
  return results;
}

std::vector<Result> results_of(const std::vector<RowSimilarity>& similar) {
  std::vector<Result> results;
  results.reserve(similar.size());
  for (const auto& [a, b, score] : similar) results.push_back({a, b, score});
  return results;
}

void expect_best(const std::vector<Result>& results, const Scores& scores, const Wanted& wanted) {
  Scores found;
  std::map<std::uint32_t, std::size_t> sizes;
  for (std::size_t i = 0; i < results.size(); ++i) {
    const auto [a, b, score] = results[i];
    const Result& before = results[i > 0 ? i - 1 : 0];
    ASSERT_TRUE(i == 0 || std::tuple(score, before.a, before.b) < std::tuple(before.score, a, b));
    ASSERT_TRUE(scores.contains({a, b})) << a << " " << b << " " << score;
    ASSERT_NEAR(score, scores.at({a, b}), wanted.tolerance) << a << " " << b;
    ASSERT_GT(score, wanted.threshold.value_or(-HUGE_VAL));
    found[{a, b}] = score;
    ASSERT_LE(++sizes[a], wanted.top > 0 ? wanted.top : SIZE_MAX);
  }

  const auto bars = bars_of(scores, wanted.top);
  const double threshold = wanted.threshold.value_or(-HUGE_VAL);
  for (const auto& [pair, score] : scores) {
    const auto [a, b] = pair;
    const bool asked = wanted.only ? a == wanted.only : wanted.top > 0 || a < b;
    if (!asked || score < std::max(bars.at(a), threshold) - wanted.tolerance) {
      ASSERT_FALSE(found.contains(pair)) << a << " " << b << " " << score;
    } else if (score > threshold + wanted.tolerance) {
      const bool is_tied_out = score <= bars.at(a) + wanted.tolerance && sizes[a] == wanted.top;
      ASSERT_TRUE(found.contains(pair) || is_tied_out) << a << " " << b << " " << score;
    }
  }
}

void add_random_sections(Engine& engine, Random& random, std::size_t words, std::size_t count) {
  add_words(engine, words);
  const auto disjuncts = engine.intern_disjuncts(random.disjuncts(count / 3 + 1, words));
  std::vector<Section> sections;
  while (sections.size() < count) {
    const WordId word = random.below(2) == 0 ? random.word(words) : WordId{random.below(words)};
    const DisjunctId disjunct = disjuncts[index_of(random.word(disjuncts.size()))];
    sections.push_back({word, disjunct, (1 + random.below(20)) / 4.0});
  }
  engine.add_sections(sections);
}

std::vector<WordId> add_vectors(Engine& engine, const std::vector<std::string>& names,
                                const std::vector<std::vector<double>>& rows) {
  std::vector<WordId> words = engine.intern_words(names);
  std::vector<Disjunct> columns;
  for (const WordId word : add_words(engine, rows[0].size())) columns.push_back({{{word}}});
  const std::vector<DisjunctId> disjuncts = engine.intern_disjuncts(columns);
  std::vector<Section> sections;
  for (std::size_t row = 0; row < rows.size(); ++row) {
    for (std::size_t i = 0; i < disjuncts.size(); ++i) {
      sections.push_back({words[row], disjuncts[i], rows[row][i]});
    }
  }
  engine.add_sections(sections);
  return words;
}

}  // namespace sheaf::test
