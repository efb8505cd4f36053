#include "formats/opencog/marginals.h"

#include <cmath>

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
  double mean_pairs = 0;
  double mean_counts = 0;
  double mean_length = 0;
  double mean_spread = 0;

  Value norms(std::string_view key) const {
    return {key, {mean_pairs, mean_counts, mean_length, mean_spread}};
  }
};

Value count_value(double count) { return {kCountKey, {0, 0, count}}; }

std::span<const Value> Marginals::add(const Pair& pair) {
  const double p = pair.count / total_;
  const Value frequency = frequency_value(p);
  for (Sums* sums : {&rows_[index_of(pair.left)], &columns_[index_of(pair.right)], &all_}) {
    sums->pairs += 1;
    sums->counts += pair.count;
    sums->squares += pair.count * pair.count;
    sums->roots += std::sqrt(pair.count);
    sums->entropy += frequency.numbers().back();
    sums->weighted_mi += p * pair.mi;
  }
  pair_values_.clear();
  if (!std::isnan(pair.mi)) pair_values_.push_back({kMiKey, {p * pair.mi, pair.mi}});
  pair_values_.push_back(count_value(pair.count));
  pair_values_.push_back(frequency);
  return pair_values_;
}

std::vector<Value> Marginals::values_of(const Sums& sums) const {
  if (sums.pairs == 0) return {};
  const double p = sums.counts / total_;
  std::vector<Value> values = {
      frequency_value(p),
      {"*-Entropy Key-*", {sums.entropy, sums.entropy / p}},
      {"*-Norm Key-*",
       {sums.pairs, sums.counts, std::sqrt(sums.squares), sums.roots * sums.roots, sums.counts}},
  };
  if (!std::isnan(sums.weighted_mi)) {
    values.insert(values.begin(), {kMiKey, {sums.weighted_mi, sums.weighted_mi / p}});
  }
  return values;
}

Marginals::Summary Marginals::summarize(const std::vector<Sums>& lines) const {
  Summary summary;
  for (const Sums& sums : lines) {
    if (sums.pairs == 0) continue;
    const double p = sums.counts / total_;
    const double deviations = sums.squares - sums.counts * sums.counts / sums.pairs;
    summary.lines += 1;
    summary.entropy += p * surprisal(p);
    summary.mean_pairs += p * sums.pairs;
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
  std::vector<Value> values = {
      count_value(total_),
      rows.norms("*-Right Norm Key-*"),
      columns.norms("*-Left Norm Key-*"),
      {"*-Right Total Key-*", {all_.pairs, total_, total_}},
      {"*-Left Total Key-*", {all_.pairs, total_, total_}},
      {"*-Supp Dimension Key-*", {rows.lines, columns.lines, all_.pairs}},
      {"*-Dimension Key-*", {rows.lines, columns.lines, all_.pairs}},
      {"*-Total Entropy Key-*", {columns.entropy, rows.entropy, all_.entropy}},
  };
  if (!std::isnan(all_.weighted_mi)) values.push_back({"*-Total MI Key-*", {all_.weighted_mi}});
  return values;
}

}  // namespace sheaf::formats
