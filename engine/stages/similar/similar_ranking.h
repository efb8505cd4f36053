#pragma once

#include "base/keys.h"
#include "gpu/device.h"
#include "sheaf/grammar.h"

namespace sheaf {

// How the dot product of two rows becomes their score.
struct Scoring {
  Measure measure = Measure::cosine;
  gpu::Column<double> norms{};  // For each row: f(a, a) for cosine, and else Σ_b f(a, b).
  double factor = 1;            // What MI and ranked MI multiply by before the logarithm.
  bool single = false;          // Whether scores are rounded to floats.
};

// Which scores are results. With neither limit, all are.
struct Limits {
  std::uint32_t top = 0;
  std::optional<double> threshold{};
  bool upper = false;                       // Only a < b.
  std::uint64_t most_results = UINT64_MAX;  // Past this they are only counted, and then refused.
};

// A caller's limits. With neither, it wants the best 10 of each row.
Limits checked_limits(std::uint32_t top, std::optional<double> threshold);

// The dot products of some rows, a line each, with the `width` rows from `first_b` on.
struct DotBlock {
  gpu::Buffer<std::uint32_t> rows;  // Rising.
  gpu::Buffer<double> dots;
  std::uint32_t first_b;
  std::uint32_t width;
  std::uint32_t stride;
};

struct Scored {
  std::uint32_t a;
  std::uint32_t b;
  double score;
};

// How many dot products a block should have at most, to be ranked within the device's budget.
std::size_t block_dots(const gpu::Device& device);

// Keeps the results of a product that comes a block at a time.
class Ranking {
 public:
  Ranking(gpu::Device& device, Scoring scoring, const Limits& limits);

  // Whether a block needs only its dot products with a <= b.
  bool upper() const { return limits_.upper; }

  void add(const DotBlock& block);

  // Says that the rows of the blocks so far will not come again.
  void end_rows();

  // The results of the rows that have ended, by falling score, then by rows. Starts afresh.
  // Throws ErrorCode::out_of_memory if there have been too many.
  std::vector<Scored> take();

 private:
  void append_run(gpu::Buffer<Key> keys, gpu::Buffer<Key> pairs);
  void merge_runs(std::size_t first_run);

  gpu::Device& device_;
  const Scoring scoring_;
  const Limits limits_;
  gpu::Buffer<double> scales_;
  std::uint64_t candidates_ = 0;  // So far. Without a `top`, each is a result.
  std::vector<Scored> results_;
  std::vector<std::size_t> run_starts_;  // Each run of `results_` is in order.
  std::size_t ended_runs_ = 0;
  std::vector<std::uint32_t> kept_;  // For each row, towards `top`.
};

// Replaces the dot product of each pair of rows by its score.
void score_pairs(gpu::Device& device, const Scoring& scoring, const gpu::Buffer<Key>& pairs,
                 const gpu::Buffer<double>& dots);

}  // namespace sheaf
