// Keeping the best of a block of dot products without sorting them all:
//
// 1. Each row is cut into chunks, and the best ratio of each chunk is found.
// 2. Those give each row a cutoff that at least `top` of its scores reach.
// 3. The scores that pass the cutoff and the threshold are counted, listed and sorted on the
// device.
// 4. The host merges these sorted runs, and drops what is past a row's `top`.

#include "engine/stages/similar/similar_ranking.h"

#include <algorithm>
#include <cmath>
#include <tuple>

#include "base/fail.h"
#include "base/pieces.h"
#include "base/say.h"
#include "engine/state/checks.h"
#include "gpu/primitives.h"
#include "kernels/similar_ranking.cl.h"

namespace sheaf {
namespace {

constexpr const char* kRanking = "ranking";
constexpr std::uint32_t kDefaultTop = 10;

// A caller cannot foresee how many pairs pass a threshold, and a low one passes most of all pairs.
constexpr std::uint64_t kMostResultsByThreshold = 10'000'000;

using kernels::RankingPlan;

static_assert(Measure{kernels::kByCosine} == Measure::cosine &&
              Measure{kernels::kByMi} == Measure::mi);

RankingPlan plan_of(const Scoring& scoring, const Limits& limits) {
  const double threshold = limits.threshold.value_or(-HUGE_VAL);
  const bool cosine = scoring.measure == Measure::cosine;
  RankingPlan plan{};
  plan.factor = scoring.factor;
  plan.threshold = threshold;
  plan.least_ratio = cosine ? threshold : std::exp2(threshold) / scoring.factor;
  plan.measure = static_cast<std::uint32_t>(scoring.measure);
  plan.single = scoring.single;
  plan.top = limits.top;
  plan.upper = limits.upper;
  return plan;
}

RankingPlan plan_of(const Scoring& scoring, const Limits& limits, const DotBlock& block) {
  RankingPlan plan = plan_of(scoring, limits);
  plan.first_b = block.first_b;
  plan.width = block.width;
  plan.stride = block.stride;
  // A cutoff is only tight if each of the `top` hands has several chunks.
  plan.chunk = limits.top == 0 ? 32 : std::clamp(block.width / 16 / limits.top, 1U, 32U);
  plan.chunks = divide_up(block.width, plan.chunk);
  return plan;
}

gpu::Buffer<RankingPlan> upload(gpu::Device& device, const RankingPlan& plan) {
  return device.upload(std::span(&plan, 1), kRanking);
}

double score_of_key(Key key) { return std::bit_cast<double>(key >> 63 ? key : key ^ INT64_MAX); }

bool comes_before(const Scored& x, const Scored& y) {
  return std::tie(y.score, x.a, x.b) < std::tie(x.score, y.a, y.b);
}

}  // namespace

Limits checked_limits(std::uint32_t top, std::optional<double> threshold) {
  check_not_nan(threshold.value_or(0), "the threshold");
  if (top == 0 && threshold) return {0, threshold, /*upper=*/true, kMostResultsByThreshold};
  return {top == 0 ? kDefaultTop : top, threshold};
}

// A dot product takes 8 bytes, and up to 12 more as a chunk of its own.
std::size_t block_dots(const gpu::Device& device) {
  return device.rows_that_fit(24, device.wide() ? 1 << 26 : 1 << 21);
}

Ranking::Ranking(gpu::Device& device, Scoring scoring, const Limits& limits)
    : device_(device),
      scoring_(std::move(scoring)),
      limits_(limits),
      scales_(device.allocate<double>(scoring_.norms.size(), kRanking)),
      kept_(scales_.size()) {
  kernels::similar_ranking::find_scales(device, scales_.size(),
                                        static_cast<std::uint32_t>(scoring_.measure),
                                        scoring_.norms, scales_);
}

void Ranking::add(const DotBlock& block) {
  const RankingPlan on_host = plan_of(scoring_, limits_, block);
  const auto plan = upload(device_, on_host);
  const std::size_t chunks = block.rows.size() * on_host.chunks;
  const auto best_ratios = device_.allocate<double>(chunks, kRanking);
  const auto cutoffs = device_.allocate<double>(block.rows.size(), kRanking);
  const auto places = device_.zeros<std::uint32_t>(chunks + 1, kRanking);
  const auto list = [&](std::size_t first, const gpu::Buffer<Key>& keys,
                        const gpu::Buffer<Key>& pairs) {
    kernels::similar_ranking::list_candidates(device_, chunks, plan, block.rows, block.dots,
                                              scales_, scoring_.norms, best_ratios, cutoffs, places,
                                              first, first + keys.size(), keys, pairs);
  };
  kernels::similar_ranking::find_best_ratios(device_, chunks, plan, block.rows, block.dots, scales_,
                                             best_ratios);
  kernels::similar_ranking::find_cutoffs(device_, cutoffs.size(), plan, best_ratios, cutoffs);
  list(0, {}, {});
  gpu::exclusive_scan(device_, places);

  const std::size_t candidates = device_.read(places, chunks);
  candidates_ += candidates;
  if (candidates_ > limits_.most_results) return;
  const std::size_t batch = device_.rows_that_fit(128, 1 << 24);
  for (std::size_t first = 0; first < candidates; first += batch) {
    auto keys = device_.allocate<Key>(std::min(batch, candidates - first), kRanking);
    auto pairs = device_.allocate<Key>(keys.size(), kRanking);
    list(first, keys, pairs);
    append_run(std::move(keys), std::move(pairs));
  }
}

// The candidates come in the order of their rows, which the sort keeps among equal scores.
void Ranking::append_run(gpu::Buffer<Key> keys, gpu::Buffer<Key> pairs) {
  gpu::sort_by_key(device_, keys, pairs, {});
  const std::vector<Key> scores = device_.download(keys);
  const std::vector<Key> rows = device_.download(pairs);
  run_starts_.push_back(results_.size());
  for (std::size_t i = 0; i < rows.size(); ++i) {
    results_.push_back({high_of(rows[i]), low_of(rows[i]), score_of_key(scores[i])});
  }
}

// Makes one run of those from `first_run` on, by merging neighbours.
void Ranking::merge_runs(std::size_t first_run) {
  const std::size_t runs = run_starts_.size();
  const auto start = [&](std::size_t run) {
    return run < runs ? results_.begin() + run_starts_[run] : results_.end();
  };
  for (std::size_t width = 1; first_run + width < runs; width *= 2) {
    for (std::size_t run = first_run; run + width < runs; run += 2 * width) {
      std::inplace_merge(start(run), start(run + width), start(run + 2 * width), comes_before);
    }
  }
  run_starts_.resize(std::min(runs, first_run + 1));
}

void Ranking::end_rows() {
  if (limits_.top > 0 && ended_runs_ < run_starts_.size()) {
    merge_runs(ended_runs_);
    std::size_t size = run_starts_.back();
    for (const Scored& result : std::span(results_).subspan(size)) {
      if (kept_[result.a]++ < limits_.top) results_[size++] = result;
    }
    results_.resize(size);
  }
  ended_runs_ = run_starts_.size();
}

std::vector<Scored> Ranking::take() {
  if (candidates_ > limits_.most_results) {
    fail(ErrorCode::out_of_memory,
         "{} pairs score above the threshold, and at most {} are listed; raise {}, or give {} for "
         "the best of each",
         candidates_, limits_.most_results, say::option("threshold"), say::option("top"));
  }
  merge_runs(0);
  run_starts_.clear();
  ended_runs_ = 0;
  return std::exchange(results_, {});
}

void score_pairs(gpu::Device& device, const Scoring& scoring, const gpu::Buffer<Key>& pairs,
                 const gpu::Buffer<double>& dots) {
  kernels::similar_ranking::score_pairs(device, pairs.size(), upload(device, plan_of(scoring, {})),
                                        pairs, scoring.norms, dots);
}

}  // namespace sheaf
