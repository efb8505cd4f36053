// The values that OpenCog's matrix code keeps on a matrix's cells, and on the wildcards that sum
// over them. Pairs are a matrix of words by words, and sections one of words by disjuncts.
#pragma once

#include <algorithm>

#include "sheaf/types.h"

namespace sheaf::formats {

// What differs between the OpenCogs that can be written for.
struct Spelling {
  std::string_view date;
  std::string_view count_type;  // Of the value whose third number is a count,
  double count_lead;            // and its first number.
  std::string_view direction_type;
};

inline constexpr Spelling kSpelling2025 = {"February 2025", "CountTruthValue", 1, "ConnectorDir"};
inline constexpr Spelling kSpelling2026 = {"January 2026", "FloatValue", 0, "SexNode"};

// Some numbers under the PredicateNode of this name.
class Value {
 public:
  Value(std::string_view key, std::initializer_list<double> numbers,
        std::string_view type = "FloatValue")
      : key_(key), type_(type), size_(numbers.size()) {
    std::ranges::copy(numbers, numbers_.begin());
  }

  std::string_view key() const { return key_; }
  std::string_view type() const { return type_; }
  std::span<const double> numbers() const { return {numbers_.data(), size_}; }

 private:
  std::string_view key_;
  std::string_view type_;
  std::array<double, 5> numbers_{};
  std::size_t size_;
};

Value count_value(double count, const Spelling& spelling);

// Takes all cells twice, first in `add_count` and then in `add_values`. So every value follows from
// just the cells that are written.
class Marginals {
 public:
  Marginals(std::size_t rows, std::size_t columns, const Spelling& spelling)
      : spelling_(spelling), rows_(rows), columns_(columns) {}

  void add_count(std::size_t row, std::size_t column, double count);
  bool empty() const { return all_.cells == 0; }

  // Returns the cell's own values, valid until the next call. With kNoMi, its MI is computed.
  std::span<const Value> add_values(std::size_t row, std::size_t column, double count, double mi);

  // Empty where there is no cell.
  std::vector<Value> of_row(std::size_t row) const { return values_of(rows_[row]); }
  std::vector<Value> of_column(std::size_t column) const { return values_of(columns_[column]); }

  std::vector<Value> of_all() const;

 private:
  // Over the cells of a row, a column or the whole matrix.
  struct Sums {
    double cells = 0;
    double counts = 0;
    double squares = 0;
    double roots = 0;
    double entropy = 0;      // Of -p log p.
    double weighted_mi = 0;  // Of p times MI.
  };
  struct Summary;

  std::vector<Value> values_of(const Sums& sums) const;
  Summary summarize(const std::vector<Sums>& lines) const;

  const Spelling& spelling_;
  std::vector<Sums> rows_;
  std::vector<Sums> columns_;
  Sums all_;
  std::vector<Value> cell_values_;
};

}  // namespace sheaf::formats
