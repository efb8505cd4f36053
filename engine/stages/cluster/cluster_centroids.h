#pragma once

#include "engine/stages/cluster/cluster.h"

namespace sheaf {

// Word vectors of length 1, each with a weight up to 1, in the form that kernels/cluster.cl reads.
struct UnitVectors {
  UnitVectors(gpu::Device& device, const WordVectors& vectors);

  std::size_t size() const { return unshared.size(); }
  std::size_t pieces() const { return piece_rows.size(); }

  std::size_t feature_count;
  std::vector<float> host_weights;
  gpu::Buffer<std::uint32_t> first_pieces, piece_rows, piece_starts, features, shares;
  gpu::Buffer<float> weights, factors, unshared;
};

// The weighted mean direction of each class, on the device.
class Centroids {
 public:
  using Nearest = kernels::Nearest;

  Centroids(gpu::Device& device, const UnitVectors& vectors, std::size_t count);

  void move_to(const Classes& classes);

  // For each word.
  std::vector<Nearest> nearest() const;

  // For each word, with each centroid.
  std::vector<float> cosines() const;

 private:
  gpu::Device& device_;
  const UnitVectors& vectors_;
  std::uint32_t count_;
  std::uint32_t stride_;
  double square_unit_;
  gpu::Buffer<std::uint32_t> classes_, sums_;
  gpu::Buffer<float> piece_dots_, dots_, scales_;
};

}  // namespace sheaf
