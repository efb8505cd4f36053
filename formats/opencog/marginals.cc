#include "formats/opencog/marginals.h"

#include <cmath>

#include "base/mi.h"
#include "formats/opencog/opencog.h"

namespace sheaf::formats {
namespace {

double surprisal(double p) { return 0 - std::log2(p); }  // 0, and not -0, for certainty.

Value frequency_value(double p) {
  const double bits = surprisal(p);
  return {"*-FrequencyKey-*", {p, bits, p * bits}};
}

}  // namespace

// Of all rows or all columns. The means weigh each by its frequency.
struct Marginals::Summary {
  double lines = 0;
  double entropy = 0;
  double mean_cells = 0;
  double mean_counts = 0;
  double mean_length = 0;
  double mean_spread = 0;

  Value norms(std::string_view key) const {
    return {key, {mean_cells, mean_counts, mean_length, mean_spread}};
  }
};

Value count_value(double count, const Spelling& spelling) {
  return {kCountKey, {spelling.count_lead, 0, count}, spelling.count_type};
}

void Marginals::add_count(std::size_t row, std::size_t column, double count) {
  for (Sums* sums : {&rows_[row], &columns_[column], &all_}) {
    sums->cells += 1;
    sums->counts += count;
    sums->squares += count * count;
    sums->roots += std::sqrt(count);
  }
}

std::span<const Value> Marginals::add_values(std::size_t row, std::size_t column, double count,
                                             double mi) {
  if (std::isnan(mi)) mi = mi_of(count, rows_[row].counts, columns_[column].counts, all_.counts);
  const double p = count / all_.counts;
  const Value frequency = frequency_value(p);
  for (Sums* sums : {&rows_[row], &columns_[column], &all_}) {
    sums->entropy += frequency.numbers().back();
    sums->weighted_mi += p * mi;
  }
  return cell_values_ = {{kMiKey, {p * mi, mi}}, count_value(count, spelling_), frequency};
}

std::vector<Value> Marginals::values_of(const Sums& sums) const {
  if (sums.cells == 0) return {};
  const double p = sums.counts / all_.counts;
  return {
      {kMiKey, {sums.weighted_mi, sums.weighted_mi / p}},
      frequency_value(p),
      {"*-Entropy Key-*", {sums.entropy, sums.entropy / p}},
      {"*-Norm Key-*",
       {sums.cells, sums.counts, std::sqrt(sums.squares), sums.roots * sums.roots, sums.counts}},
  };
}

Marginals::Summary Marginals::summarize(const std::vector<Sums>& lines) const {
  Summary summary;
  for (const Sums& sums : lines) {
    if (sums.cells == 0) continue;
    const double p = sums.counts / all_.counts;
    const double deviations = sums.squares - sums.counts * sums.counts / sums.cells;
    summary.lines += 1;
    summary.entropy += p * surprisal(p);
    summary.mean_cells += p * sums.cells;
    summary.mean_counts += p * sums.counts;
    summary.mean_length += p * std::sqrt(sums.squares);
    summary.mean_spread += p * std::sqrt(std::max(0.0, deviations));
  }
  return summary;
}

// To OpenCog, a row is what a wildcard on the right sums over.
std::vector<Value> Marginals::of_all() const {
  const Summary rows = summarize(rows_);
  const Summary columns = summarize(columns_);
  return {
      {kCountKey, {0, 0, all_.counts}, spelling_.count_type},
      rows.norms("*-Right Norm Key-*"),
      columns.norms("*-Left Norm Key-*"),
      {"*-Right Total Key-*", {all_.cells, all_.counts, all_.counts}},
      {"*-Left Total Key-*", {all_.cells, all_.counts, all_.counts}},
      {"*-Supp Dimension Key-*", {rows.lines, columns.lines, all_.cells}},
      {"*-Dimension Key-*", {rows.lines, columns.lines, all_.cells}},
      {"*-Total Entropy Key-*", {columns.entropy, rows.entropy, all_.entropy}},
      {"*-Total MI Key-*", {all_.weighted_mi}},
  };
}

}  // namespace sheaf::formats
