// The only file that includes Eigen, which is slow to compile.

#include "engine/stages/dense_vectors/eigenvectors.h"

#include <Eigen/Eigenvalues>
#include <cassert>

namespace sheaf {

Eigenvectors eigenvectors_of(std::span<const double> matrix, std::size_t size) {
  assert(matrix.size() == size * size);
  const auto side = static_cast<Eigen::Index>(size);
  // Eigen keeps a matrix by columns, and gives the values rising.
  const Eigen::MatrixXd lower =
      Eigen::Map<const Eigen::MatrixXd>(matrix.data(), side, side).transpose();
  const Eigen::SelfAdjointEigenSolver<Eigen::MatrixXd> solver(lower);
  assert(solver.info() == Eigen::Success);

  Eigenvectors found;
  for (Eigen::Index row = 0; row < side; ++row) {
    found.values.push_back(solver.eigenvalues()(side - 1 - row));
    for (Eigen::Index column = side - 1; column >= 0; --column) {
      found.vectors.push_back(solver.eigenvectors()(row, column));
    }
  }
  return found;
}

}  // namespace sheaf
