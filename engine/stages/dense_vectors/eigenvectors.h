#pragma once

#include <cstddef>
#include <span>
#include <vector>

namespace sheaf {

struct Eigenvectors {
  std::vector<double> values{};   // Falling.
  std::vector<double> vectors{};  // Row-major, with a column of length 1 for each value.
};

// Of a small symmetric matrix, `size` by `size` and row-major, of which only the lower triangle is
// read.
Eigenvectors eigenvectors_of(std::span<const double> matrix, std::size_t size);

}  // namespace sheaf
