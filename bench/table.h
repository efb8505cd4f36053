#pragma once

#include <optional>

#include "bench/harness.h"

namespace sheaf::bench {

inline std::string side_name(const Row& row, bool is_ours) {
  return row.name + (is_ours ? "/sheaf" : "/peer");
}

// Prints a Markdown table, with both sides of a row on one line. Of repetitions it shows the
// median.
class Table final : public benchmark::BenchmarkReporter {
 public:
  explicit Table(const Rows& rows) : rows_(rows) {}

  bool ReportContext(const Context& context) override;
  void ReportRuns(const std::vector<Run>& runs) override;
  void Finalize() override { print_row(); }

 private:
  void print_row();

  const Rows& rows_;
  const Row* row_ = nullptr;  // The one that the runs below belong to.
  std::optional<Run> ours_, theirs_;
};

}  // namespace sheaf::bench
