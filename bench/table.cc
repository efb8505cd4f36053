#include "bench/table.h"

#include <fmt/format.h>

#include <algorithm>

namespace sheaf::bench {
namespace {

using Timed = benchmark::BenchmarkReporter::Run;

std::string three_digits(double value) {
  return value >= 100 ? fmt::format("{:.0f}", value) : fmt::format("{:.3g}", value);
}

std::string format_time(double seconds) {
  if (seconds < 1e-4) return three_digits(seconds * 1e6) + " µs";
  return seconds < 1 ? three_digits(seconds * 1e3) + " ms" : three_digits(seconds) + " s";
}

std::string format_amount(double value) {
  if (value >= 1e9) return three_digits(value / 1e9) + " G";
  return value >= 1e6 ? three_digits(value / 1e6) + " M" : three_digits(value);
}

double seconds_in(const Timed& run) { return run.real_accumulated_time / run.iterations; }
bool has_time(const std::optional<Timed>& run) { return run && !run->error_occurred; }

std::string cell_of(const std::optional<Timed>& run) {
  if (!has_time(run)) return run ? run->error_message : "";
  std::string cell = format_time(seconds_in(*run));
  for (const auto& [unit, value] : run->counters) {
    if (unit != Trial::kFloor) cell += fmt::format(", {} {}", format_amount(value), unit);
  }
  return cell;
}

}  // namespace

bool Table::ReportContext(const Context& /*context*/) {
  fmt::print("| Work | SheafDB | Peer | The peer's | Ratio | Floor |\n");
  fmt::print("| --- | --- | --- | --- | --- | --- |\n");
  return true;
}

void Table::ReportRuns(const std::vector<Run>& runs) {
  for (const Run& run : runs) {
    if (run.run_type == Run::RT_Aggregate && run.aggregate_name != "median") continue;
    const std::string& name = run.run_name.function_name;
    const Row& row = *std::ranges::find(rows_, name.substr(0, name.rfind('/')), &Row::name);
    if (&row != row_) print_row();
    row_ = &row;
    (name == side_name(row, true) ? ours_ : theirs_) = run;
  }
}

void Table::print_row() {
  if (row_ == nullptr) return;
  std::string ratio;
  std::string floor;
  if (ours_ && theirs_ && has_time(ours_) && has_time(theirs_)) {
    ratio = three_digits(seconds_in(*theirs_) / seconds_in(*ours_)) + "×";
  }
  if (ours_ && ours_->counters.contains(Trial::kFloor)) {
    floor = format_time(ours_->counters[Trial::kFloor]);
  }
  fmt::print("| {} | {} | {} | {} | {} | {} |\n", row_->work, cell_of(ours_),
             theirs_ ? row_->peer : "", cell_of(theirs_), ratio, floor);
  std::fflush(stdout);
  ours_ = theirs_ = std::nullopt;
}

}  // namespace sheaf::bench
