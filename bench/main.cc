// Registers the rows with Google Benchmark, and holds each side to the other's answer.

#include <fmt/format.h>

#include <cmath>
#include <memory>

#include "bench/table.h"
#include "bench/workload.h"

namespace sheaf::bench {
namespace {

using FirstAnswer = std::shared_ptr<std::optional<Answer>>;

void require_same(const Answer& a, const Answer& b, double tolerance) {
  require(a.exact == b.exact && std::abs(a.sum - b.sum) <= tolerance * std::abs(a.sum),
          fmt::format("the answers ({}, {}) and ({}, {}) agree", a.exact, a.sum, b.exact, b.sum));
}

void register_side(const Row& row, bool is_ours, const FirstAnswer& first, bool& failed) {
  const auto run = [&row, is_ours, first, &failed](benchmark::State& state) {
    try {
      // Ours builds its kernels at first use, which a later run finds in the cache.
      Trial trial(state, /*warms_up=*/is_ours || row.runs > 1);
      const Answer answer = (is_ours ? row.ours : row.theirs)(trial);
      if (*first) require_same(**first, answer, row.tolerance);
      *first = answer;
    } catch (const Unavailable& unavailable) {
      state.SkipWithError(unavailable.why.c_str());
    } catch (const std::exception& error) {
      state.SkipWithError(fmt::format("FAILED: {}", error.what()).c_str());
      failed = true;
    }
  };
  const int usual_runs = is_ours && on_gpu() ? 5 : 1;
  benchmark::RegisterBenchmark(side_name(row, is_ours).c_str(), run)
      ->UseManualTime()
      ->Iterations(row.runs > 0 ? row.runs : usual_runs);
}

int run_rows() {
  Rows rows;
  for (const auto some : {count_rows, parse_rows, section_rows, similarity_rows, store_rows,
                          format_rows, latency_rows, command_rows}) {
    std::ranges::move(some(), std::back_inserter(rows));
  }
  bool failed = false;
  for (const Row& row : rows) {
    const auto first = std::make_shared<std::optional<Answer>>();
    register_side(row, true, first, failed);
    if (row.theirs) register_side(row, false, first, failed);
  }
  Table table(rows);
  const std::size_t matched = benchmark::RunSpecifiedBenchmarks(&table);
  return failed || matched == 0 ? 1 : 0;
}

}  // namespace
}  // namespace sheaf::bench

int main(int argc, char** argv) {
  benchmark::Initialize(&argc, argv);
  if (benchmark::ReportUnrecognizedArguments(argc, argv)) return 2;
  try {
    return sheaf::bench::run_rows();
  } catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
  }
}
