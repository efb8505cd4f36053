#include "engine/stages/similar/similar.h"

#include <algorithm>
#include <numeric>

#include "base/fail.h"
#include "base/pieces.h"
#include "base/say.h"
#include "engine/state/checks.h"
#include "kernels/similar.cl.h"

namespace sheaf {
namespace {

// The cache of the pool that the vectors are over, so that asking for one word after another builds
// them once.
struct LastVectors {
  struct Origin {
    VectorOptions options;
    Measure measure;
    std::vector<gpu::Column<double>> word_counts;  // Over pairs, they choose the words.

    bool operator==(const Origin&) const = default;
  };

  Origin origin;
  WordVectors vectors;
  std::size_t questions = 0;  // For one word.
  std::optional<Comparison> comparison{};
};

constexpr const char* kDots = "dot products";

Scoring scoring_of(const WordVectors& vectors, Measure measure) {
  if (measure == Measure::cosine) return {measure, vectors.squares};
  if (measure == Measure::mi) return {measure, vectors.dot_sums, vectors.dot_total};
  return {measure, vectors.dot_sums, vectors.entry_total * vectors.entry_total / vectors.dot_total};
}

std::shared_ptr<LastVectors> vectors_for(const Workspace& space, const VectorOptions& options,
                                         Measure measure) {
  const bool over_pairs = options.over == Features::pairs;
  LastVectors::Origin origin{options, measure, {}};
  if (over_pairs) {
    for (const Segment& segment : space.pools.word_counts.segments()) {
      origin.word_counts.push_back(segment.counts);
    }
  }
  const StoredPool& pool = over_pairs ? space.pools.pairs : space.pools.sections;
  auto& last = pool.cache<std::shared_ptr<LastVectors>>();
  if (!last || last->origin != origin) {
    last.reset();
    last = std::make_shared<LastVectors>(
        LastVectors{std::move(origin), build_vectors(space, options, measure)});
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

void rank_all_words(const Workspace& space, const Comparison& comparison, Ranking& ranking) {
  std::vector<std::uint32_t> rows(comparison.vectors().size());
  std::iota(rows.begin(), rows.end(), 0);
  const std::size_t strip = comparison.strip_rows(space.device);
  in_batches(rows.size(), strip, [&](std::size_t first, std::size_t size) {
    report_progress(space.observer, {"comparing", "words", first, rows.size()});
    comparison.rank(space.device, std::span(rows).subspan(first, size), ranking);
  });
}

// The scores have the same bits as those of Comparison::rank.
void rank_one_row(gpu::Device& device, const WordVectors& vectors, std::uint32_t row,
                  Ranking& ranking) {
  const SparseRows& by_row = vectors.shared;
  const std::uint32_t size = gpu::u32(vectors.size());
  const std::vector<std::uint32_t> bounds = by_row.starts.read(row, 2);
  const auto by_feature = device.zeros<double>(vectors.features, kDots);
  const DotBlock line{device.upload(std::span<const std::uint32_t>(&row, 1), kDots),
                      device.allocate<double>(size, kDots), 0, size, size};
  kernels::similar::spread_row(device, bounds[1] - bounds[0], bounds[0], by_row.indices,
                               by_row.values, by_feature);
  kernels::similar::multiply_spread(device, {size, device.group_size()}, by_feature, by_row.starts,
                                    by_row.indices, by_row.values, line.dots);
  ranking.add(line);
  ranking.end_rows();
}

// On a CPU, listing each feature's holders costs as much as a few dozen questions without, and
// makes each far cheaper. So it waits for the second question, and is done without if it does not
// fit. On a GPU, one row's features are too little work side by side.
void rank_one_word(gpu::Device& device, LastVectors& last, std::uint32_t row, Ranking& ranking) {
  if (device.wide()) return rank_one_row(device, last.vectors, row, ranking);
  try {
    if (++last.questions == 2 && !last.comparison) {
      last.comparison.emplace(device, last.vectors, last.origin.measure);
    }
  } catch (const Error& error) {
    if (error.code() != ErrorCode::out_of_memory) throw;
  }
  if (!last.comparison) return rank_one_row(device, last.vectors, row, ranking);
  last.comparison->rank(device, std::span(&row, 1), ranking);
}

}  // namespace

std::vector<Similarity> find_similar(const Workspace& space, const SimilarOptions& options) {
  const VectorOptions wanted = options_for_similarity(space, options.vectors);
  const bool over_pairs = wanted.over == Features::pairs;
  Limits limits = checked_limits(options.top, options.threshold);
  if (options.word != kNoWord) {
    check_word(options.word, space.vocabulary.size());
    if (!over_pairs) refuse_word_that_awaits_sections(space, options.word);
    limits.upper = false;
  }
  const auto last = vectors_for(space, wanted, options.measure);
  const WordVectors& vectors = last->vectors;
  give_notices(space, vectors, wanted);
  if (vectors.size() == 0) return {};

  gpu::Device& device = space.device;
  Ranking ranking(device, scoring_of(vectors, options.measure), limits);
  if (options.word == kNoWord) {
    if (!last->comparison) last->comparison.emplace(device, vectors, options.measure);
    rank_all_words(space, *last->comparison, ranking);
  } else if (const auto row = vectors.row_of(options.word)) {
    rank_one_word(device, *last, *row, ranking);
  } else {
    space.notice(fmt::format(
        "'{}' is not compared, since it has no vector or its {} less than {}; lower {}",
        space.vocabulary[options.word].text, over_pairs ? "count is" : "sections add up to",
        wanted.min_count, say::option("min_count")));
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
  const std::size_t tiles = device.wide() ? divide_up(size, kernels::kSparseTile) : 1;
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
