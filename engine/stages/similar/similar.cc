#include "engine/stages/similar/similar.h"

#include <algorithm>
#include <numeric>

#include "base/fail.h"
#include "base/say.h"
#include "engine/state/checks.h"
#include "kernels/similar.cl.h"

namespace sheaf {
namespace {

// The section pool's cache, so that asking for one word after another builds the vectors once.
struct LastComparison {
  VectorOptions options;
  Comparison comparison;
};

constexpr const char* kDots = "dot products";

Scoring scoring_of(const WordVectors& vectors, Measure measure) {
  if (measure == Measure::cosine) return {measure, vectors.squares};
  if (measure == Measure::mi) return {measure, vectors.dot_sums, vectors.dot_total};
  return {measure, vectors.dot_sums, vectors.entry_total * vectors.entry_total / vectors.dot_total};
}

std::shared_ptr<const LastComparison> comparison_for(const Workspace& space,
                                                     const SimilarOptions& options) {
  const auto fields = [](const VectorOptions& of) {
    return std::tie(of.over, of.weighting, of.min_count, of.min_squared_norm);
  };
  auto& last = space.pools.sections.cache<std::shared_ptr<const LastComparison>>();
  if (!last || fields(last->options) != fields(options.vectors) ||
      last->comparison.scoring().measure != options.measure) {
    last.reset();
    WordVectors vectors = build_vectors(space, options.vectors, options.measure);
    last = std::make_shared<const LastComparison>(LastComparison{
        options.vectors, Comparison(space.device, std::move(vectors), options.measure)});
  }
  return last;
}

// No choice of limits would find such a word, so an empty result would mislead.
void refuse_word_that_awaits_sections(const Workspace& space, WordId word) {
  const gpu::Column<double>& sums = space.pools.sections.sums().left();
  if (!space.metadata.stale.sections || sums.empty()) return;
  if (index_of(word) < sums.size() && sums.read(index_of(word), 1)[0] > 0) return;
  fail(ErrorCode::not_ready,
       "'{}' has no sections yet, since the sections are behind the counts; {} adds those of the "
       "new text",
       space.vocabulary[word].text, say::call("count_sections_in_files"));
}

std::vector<std::uint32_t> rows_asked_for(const Workspace& space, const WordVectors& vectors,
                                          const SimilarOptions& options) {
  if (options.word == kNoWord) {
    std::vector<std::uint32_t> rows(vectors.size());
    std::iota(rows.begin(), rows.end(), 0);
    return rows;
  }
  if (const auto row = vectors.row_of(options.word)) return {*row};
  if (vectors.size() > 0) {
    space.notice(fmt::format(
        "'{}' is not compared, since it has no vector or its sections add up to less than {}; "
        "lower {}",
        space.vocabulary[options.word].text, options.vectors.min_count, say::option("min_count")));
  }
  return {};
}

}  // namespace

std::vector<Similarity> find_similar(const Workspace& space, const SimilarOptions& options) {
  Limits limits = checked_limits(options.top, options.threshold);
  if (options.word != kNoWord) {
    check_word(options.word, space.vocabulary.size());
    refuse_word_that_awaits_sections(space, options.word);
    limits.upper = false;
  }
  const auto last = comparison_for(space, options);
  const Comparison& comparison = last->comparison;
  const WordVectors& vectors = comparison.vectors();
  give_notices(space, vectors, options.vectors);

  gpu::Device& device = space.device;
  const std::vector<std::uint32_t> rows = rows_asked_for(space, vectors, options);
  Ranking ranking(device, comparison.scoring(), limits);
  for (std::size_t first = 0, size = 0; first < rows.size(); first += size) {
    report_progress(space.observer, {"comparing", "words", first, rows.size()});
    size = std::min(comparison.strip_rows(device), rows.size() - first);
    comparison.rank(device, std::span(rows).subspan(first, size), ranking);
  }

  const std::vector<Scored> results = ranking.take();
  std::vector<Similarity> similar(results.size());
  std::ranges::transform(results, similar.begin(), [&](const Scored& result) {
    return Similarity{vectors.words[result.a], vectors.words[result.b], result.score};
  });
  return similar;
}

Comparison::Comparison(gpu::Device& device, WordVectors vectors, Measure measure)
    : vectors_(std::move(vectors)),
      by_feature_(transpose(device, vectors_)),
      scoring_(scoring_of(vectors_, measure)) {}

std::size_t Comparison::strip_rows(const gpu::Device& device) const {
  return std::max<std::size_t>(block_dots(device) / vectors_.size(), 1);
}

void Comparison::rank(gpu::Device& device, std::span<const std::uint32_t> rows,
                      Ranking& ranking) const {
  const std::uint32_t size = gpu::u32(vectors_.size());
  const SparseRows& by_row = vectors_.shared;
  const DotBlock strip{device.upload(rows, kDots),
                       device.allocate<double>(rows.size() * size, kDots), 0, size, size};
  const std::size_t tiles =
      device.wide() ? (size + kernels::kSparseTile - 1) / kernels::kSparseTile : 1;
  kernels::similar::multiply(
      device, {rows.size() * tiles, device.wide() ? kernels::kSparseGroup : 1}, strip.rows, size,
      ranking.upper(), by_row.starts, by_row.indices, by_row.values, by_feature_.starts,
      by_feature_.indices, by_feature_.values, strip.dots);
  ranking.add(strip);
  ranking.end_rows();
}

std::vector<double> compare_pairs(gpu::Device& device, const WordVectors& vectors, Measure measure,
                                  std::span<const Key> pairs) {
  const SparseRows& by_row = vectors.shared;
  const auto listed = device.upload(pairs, kDots);
  const auto dots = device.allocate<double>(pairs.size(), kDots);
  kernels::similar::multiply_pairs(device, pairs.size(), listed, by_row.starts, by_row.indices,
                                   by_row.values, vectors.squares, dots);
  score_pairs(device, scoring_of(vectors, measure), listed, dots);
  return device.download(dots);
}

}  // namespace sheaf
