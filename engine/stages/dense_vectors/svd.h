#pragma once

#include "gpu/device.h"
#include "sheaf/types.h"

namespace sheaf {

// A sparse matrix that equals its transpose, by rows.
struct SymmetricMatrix {
  gpu::Buffer<std::uint32_t> starts{};  // With one more entry for the end.
  gpu::Buffer<std::uint32_t> indices{};
  gpu::Buffer<float> values{};

  std::size_t size() const { return starts.size() - 1; }
};

// The first singular values of a matrix, and its left singular vectors. Past the matrix's rank,
// both are zeros.
struct SingularVectors {
  std::vector<double> values{};  // Falling.
  gpu::Buffer<float> block{};    // Row-major. Column i is the vector of value i.
  std::size_t width = 0;         // Of the block, which has more columns than there are values.
};

SingularVectors find_singular_vectors(gpu::Device& device, const SymmetricMatrix& matrix,
                                      std::size_t count, std::uint64_t seed,
                                      const Observer& observer);

}  // namespace sheaf
