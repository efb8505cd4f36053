// The values that OpenCog's matrix code keeps on pairs, and on the wildcards that sum over them.
#pragma once

#include <algorithm>

#include "sheaf/types.h"

namespace sheaf::formats {

// A FloatValue under the PredicateNode of this name.
class Value {
 public:
  Value(std::string_view key, std::initializer_list<double> numbers)
      : key_(key), size_(numbers.size()) {
    std::ranges::copy(numbers, numbers_.begin());
  }

  std::string_view key() const { return key_; }
  std::span<const double> numbers() const { return {numbers_.data(), size_}; }

 private:
  std::string_view key_;
  std::array<double, 5> numbers_{};
  std::size_t size_;
};

Value count_value(double count);

class Marginals {
 public:
  // `total` is the sum of the counts that will be added.
  Marginals(std::size_t vocabulary, double total)
      : total_(total), rows_(vocabulary), columns_(vocabulary) {}

  double total() const { return total_; }

  // Returns the pair's own values, valid until the next call.
  std::span<const Value> add(const Pair& pair);

  // Empty for a word with no pair on that side.
  std::vector<Value> of_row(WordId left) const { return values_of(rows_[index_of(left)]); }
  std::vector<Value> of_column(WordId right) const { return values_of(columns_[index_of(right)]); }

  std::vector<Value> of_all() const;

 private:
  // Over the pairs of a row, a column or the whole matrix.
  struct Sums {
    double pairs = 0;
    double counts = 0;
    double squares = 0;
    double roots = 0;
    double entropy = 0;      // Of -p log p.
    double weighted_mi = 0;  // Of p times MI. A NaN if a pair has no MI.
  };
  struct Summary;

  std::vector<Value> values_of(const Sums& sums) const;
  Summary summarize(const std::vector<Sums>& lines) const;

  double total_;
  std::vector<Sums> rows_;
  std::vector<Sums> columns_;
  Sums all_;
  std::vector<Value> pair_values_;
};

}  // namespace sheaf::formats
