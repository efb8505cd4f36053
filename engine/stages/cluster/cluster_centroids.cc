#include "engine/stages/cluster/cluster_centroids.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

#include "base/pieces.h"
#include "kernels/cluster.cl.h"

namespace sheaf {
namespace {

constexpr const char* kUnitVectors = "word vectors";
constexpr const char* kCentroids = "the classes' centroids";
constexpr std::uint32_t kPieceEntries = 128;

std::uint32_t classes_at_once(const gpu::Device& device) {
  return device.wide() ? kernels::kWideClasses : kernels::kNarrowClasses;
}

// A word weighs the root of its count. Unweighted, the many rare words take nearly all classes, and
// the few words that most of a text consists of share the rest.
std::vector<float> weights_of(const std::vector<double>& counts) {
  constexpr double kLeast = 0x1p-12;  // A lighter word would be lost in fixed point.
  const double most = std::ranges::max(counts);
  std::vector<float> weights(counts.size());
  std::ranges::transform(counts, weights.begin(),
                         [&](double count) { return std::max(std::sqrt(count / most), kLeast); });
  return weights;
}

// No centroid's sum is longer than all weights together.
double square_unit_for(const std::vector<float>& weights) {
  const double total = std::accumulate(weights.begin(), weights.end(), 0.0);
  return std::ldexp(total * total, -62);
}

}  // namespace

UnitVectors::UnitVectors(gpu::Device& device, const WordVectors& vectors)
    : feature_count(vectors.features),
      host_weights(weights_of(vectors.counts)),
      features(vectors.shared.indices.load()),
      shares(device.allocate<std::uint32_t>(features.size(), kUnitVectors)),
      weights(device.upload(host_weights, kUnitVectors)),
      factors(device.allocate<float>(features.size(), kUnitVectors)),
      unshared(device.allocate<float>(vectors.size(), kUnitVectors)) {
  const std::vector<std::uint32_t> row_starts = vectors.shared.starts.read();
  std::vector<std::uint32_t> firsts{0}, rows, starts;
  for (std::uint32_t row = 0; row < size(); ++row) {
    for (std::size_t at = row_starts[row]; at < row_starts[row + 1]; at += kPieceEntries) {
      rows.push_back(row);
      starts.push_back(gpu::u32(at));
    }
    firsts.push_back(gpu::u32(rows.size()));
  }
  starts.push_back(row_starts.back());
  first_pieces = device.upload(firsts, kUnitVectors);
  piece_rows = device.upload(rows, kUnitVectors);
  piece_starts = device.upload(starts, kUnitVectors);

  const auto totals = device.zeros<std::uint64_t>(feature_count, kUnitVectors);
  const auto piece_squares = device.allocate<double>(pieces(), kUnitVectors);
  kernels::cluster::total_features(device, pieces(), piece_rows, piece_starts, features,
                                   vectors.shared.values, vectors.squares, weights, totals);
  kernels::cluster::share_out(device, pieces(), piece_rows, piece_starts, features,
                              vectors.shared.values, vectors.squares, weights, totals, shares,
                              factors, piece_squares);
  kernels::cluster::find_unshared(device, size(), first_pieces, piece_squares, weights, unshared);
}

Centroids::Centroids(gpu::Device& device, const UnitVectors& vectors, std::size_t count)
    : device_(device),
      vectors_(vectors),
      count_(gpu::u32(count)),
      stride_(gpu::u32(round_up(count, classes_at_once(device)))),
      square_unit_(square_unit_for(vectors.host_weights)),
      classes_(device.upload(Classes(vectors.size(), kNoClass), kCentroids)),
      sums_(device.zeros<std::uint32_t>(vectors.feature_count * stride_, kCentroids)),
      piece_dots_(device.allocate<float>(gpu::u32(vectors.pieces() * stride_), kCentroids)),
      dots_(device.allocate<float>(vectors.size() * stride_, kCentroids)),
      scales_(device.allocate<float>(count, kCentroids)) {}

void Centroids::move_to(const Classes& classes) {
  const UnitVectors& words = vectors_;
  const auto before = std::exchange(classes_, device_.upload(classes, kCentroids));
  const auto squares = device_.zeros<std::uint64_t>(count_, kCentroids);
  const std::uint32_t vectors_a_line = stride_ / classes_at_once(device_);
  kernels::cluster::move(device_, words.pieces(), words.piece_rows, words.piece_starts,
                         words.features, words.shares, before, classes_, stride_, sums_);
  kernels::cluster::multiply_pieces(device_, words.pieces() * vectors_a_line, words.piece_starts,
                                    words.features, words.factors, vectors_a_line, sums_,
                                    piece_dots_);
  kernels::cluster::add_pieces(device_, dots_.size(), stride_, words.first_pieces, piece_dots_,
                               classes_, words.unshared, words.weights, square_unit_, dots_,
                               squares);
  kernels::cluster::find_scales(device_, count_, squares, square_unit_, scales_);
}

std::vector<Centroids::Nearest> Centroids::nearest() const {
  const auto nearest = device_.allocate<Nearest>(vectors_.size(), kCentroids);
  kernels::cluster::find_nearest(device_, nearest.size(), count_, stride_, dots_, scales_, classes_,
                                 nearest);
  return device_.download(nearest);
}

std::vector<float> Centroids::cosines() const {
  const auto cosines = device_.allocate<float>(vectors_.size() * count_, kCentroids);
  kernels::cluster::find_cosines(device_, cosines.size(), count_, stride_, dots_, scales_, cosines);
  return device_.download(cosines);
}

}  // namespace sheaf
