#pragma once

#include "engine/stages/cluster.h"

namespace sheaf {

// Word vectors of length 1, in the form that kernels/cluster.cl reads.
struct UnitVectors {
  UnitVectors(gpu::Device& device, const WordVectors& vectors);

  std::size_t size() const { return unshared.size(); }
  std::size_t pieces() const { return piece_rows.size(); }

  std::size_t feature_count;
  gpu::Buffer<std::uint32_t> first_pieces, piece_rows, piece_starts, features, shares;
  gpu::Buffer<float> factors, unshared;
};

// The mean direction of each class, on the device.
class Centroids {
 public:
  struct Nearest {
    std::uint32_t centroid;
    float cosine;
  };

  Centroids(gpu::Device& device, const UnitVectors& vectors, std::size_t count);

  // Moves the centroids to these classes, and finds the one nearest to each word.
  std::vector<Nearest> nearest(const Classes& classes);

 private:
  gpu::Device& device_;
  const UnitVectors& vectors_;
  std::uint32_t count_;
  std::uint32_t stride_;
  gpu::Buffer<std::uint32_t> classes_, sums_;
  gpu::Buffer<float> piece_dots_, dots_;
};

}  // namespace sheaf
