// A randomised SVD (Halko, Martinsson and Tropp, 2011) of a symmetric matrix A. It starts with a
// block Q of random columns, some more than are wanted, and repeats one step:
//
// 1. Y = A Q. This turns the columns towards the largest singular vectors.
// 2. Yᵀ Y = W Σ² Wᵀ. That matrix has only a row for each column, so the host decomposes it.
// 3. Q = Y W Σ⁻¹. The columns are orthonormal again, and in the order of Σ.
//
// Since Aᵀ = A, steps 2 and 3 are also the SVD of Qᵀ A with which the method ends. So the last Σ
// and Q are the result. Σ approaches the true values from below, the largest first.
//
// Blocks are floats, since reading them is what step 1 costs. Step 2 squares the spread of the
// values, so it and step 3 add in doubles.

#include "engine/stages/dense_vectors/svd.h"

#include <algorithm>
#include <cmath>

#include "base/fail.h"
#include "base/pieces.h"
#include "engine/stages/dense_vectors/eigenvectors.h"
#include "kernels/svd.cl.h"

namespace sheaf {
namespace {

constexpr const char* kSvd = "singular vectors";

constexpr std::size_t kSpareColumns = 20;

// The first product, four power iterations of two each, and the projection.
constexpr std::size_t kSvdSteps = 10;

// A singular value below this share of the largest is the rounding of floats.
constexpr double kLeastSingularShare = 1e-5;

class SubspaceIteration {
 public:
  SubspaceIteration(gpu::Device& device, const SymmetricMatrix& matrix, std::size_t width,
                    std::uint64_t seed)
      : device_(device),
        matrix_(matrix),
        width_(width),
        basis_(device.allocate<float>(matrix.size() * width, kSvd)),
        product_(device.allocate<float>(basis_.size(), kSvd)) {
    assert(width % kernels::kNarrowProductColumns == 0);
    kernels::svd::fill_at_random(device, basis_.size(), seed, basis_);
  }

  const gpu::Buffer<float>& basis() const { return basis_; }

  // Returns Σ.
  std::vector<double> step() {
    multiply();
    auto [values, rotation] = eigenvectors_of(square_of_product(), width_);
    for (double& value : values) value = std::sqrt(std::max(value, 0.0));
    const double least = values[0] * kLeastSingularShare;
    for (double& value : values) value = value > least ? value : 0;
    for (std::size_t i = 0; i < rotation.size(); ++i) {
      rotation[i] = values[i % width_] > 0 ? rotation[i] / values[i % width_] : 0;
    }
    kernels::svd::rotate_block(device_, tiles(matrix_.size()), matrix_.size(), width_, product_,
                               device_.upload(rotation, kSvd), basis_);
    return values;
  }

 private:
  // The first rows are the commonest words, and by far the longest. Short runs of rows let a CPU's
  // threads share them.
  void multiply() {
    const bool wide = device_.wide();
    const std::size_t columns =
        wide ? kernels::kWideProductColumns : kernels::kNarrowProductColumns;
    kernels::svd::multiply(device_, {basis_.size() / columns, wide ? 1U : 32U}, width_,
                           matrix_.starts, matrix_.indices, matrix_.values, basis_, product_);
  }

  // The bands do not depend on the device, and so neither does the rounding.
  std::vector<double> square_of_product() {
    constexpr std::size_t kLeastBandRows = 256, kMostPartialSums = 1 << 21;
    const std::size_t cells = width_ * width_, size = matrix_.size();
    const std::size_t bands =
        std::min(divide_up(size, kLeastBandRows), divide_up(kMostPartialSums, cells));
    const auto squares = device_.allocate<double>(bands * cells, kSvd);
    const auto sum = device_.allocate<double>(cells, kSvd);
    kernels::svd::square_bands(device_, tiles(bands * width_), size, width_, divide_up(size, bands),
                               product_, squares);
    kernels::svd::add_bands(device_, cells, width_, bands, squares, sum);
    return device_.download(sum);
  }

  // The work of a kernel that writes so many rows, a tile at a time.
  gpu::Rows tiles(std::size_t rows) const {
    const bool wide = device_.wide();
    const std::size_t columns = wide ? kernels::kWideTileColumns : kernels::kNarrowTileColumns;
    return {divide_up(rows, kernels::kTileRows) * (width_ / columns), wide ? 1U : 256U};
  }

  gpu::Device& device_;
  const SymmetricMatrix& matrix_;
  const std::size_t width_;
  const gpu::Buffer<float> basis_;    // Q.
  const gpu::Buffer<float> product_;  // Y.
};

}  // namespace

SingularVectors find_singular_vectors(gpu::Device& device, const SymmetricMatrix& matrix,
                                      std::size_t count, std::uint64_t seed,
                                      const Observer& observer) {
  const std::size_t width = round_up(count + kSpareColumns, kernels::kNarrowProductColumns);
  SubspaceIteration iteration(device, matrix, width, seed);
  std::vector<double> values;
  for (std::size_t step = 0; step < kSvdSteps; ++step) {
    report_progress(observer, {"vectors", "steps", step, kSvdSteps});
    values = iteration.step();
  }
  values.resize(count);
  return {std::move(values), iteration.basis(), width};
}

}  // namespace sheaf
