#pragma once

#include "engine/pools/segment.h"

namespace sheaf {

// A pool's sums for each word, and its total. They are kept without rounding, so each is the double
// nearest to the true sum, whatever the history of the pool.
class Sums {
 public:
  using Exact = kernels::Exact;

  // A copy for kernels to add to. A side that the pool lacks is empty.
  struct Draft {
    gpu::Buffer<Exact> left{};
    gpu::Buffer<Exact> right{};
  };

  Sums() = default;
  Sums(const PoolContext& context, const Draft& draft);

  Draft draft(const PoolContext& context, PoolKind kind) const;

  // By word id. They end before the words that came after the pool's last change.
  const gpu::Column<double>& left() const { return left_; }
  const gpu::Column<double>& right() const { return right_; }
  double total() const { return total_; }

  // N, the total in every formula, to which the sums of one side add up. An unordered store is a
  // symmetric matrix that holds each pair twice, so its N is twice its total.
  double matrix_total() const { return symmetric_ ? 2 * total_ : total_; }

  // The same before rounding, and with the two sides of an unordered store apart.
  const gpu::Column<Exact>& exact_left() const { return exact_left_; }
  const gpu::Column<Exact>& exact_right() const { return exact_right_; }
  const gpu::Column<Exact>& exact_total() const { return exact_total_; }

 private:
  gpu::Column<Exact> exact_left_, exact_right_, exact_total_;
  gpu::Column<double> left_, right_;
  double total_ = 0;
  bool symmetric_ = false;
};

}  // namespace sheaf
