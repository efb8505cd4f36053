// Spherical k-means. The device does the arithmetic; the host draws the seeds and sees that no
// class is empty.

#include <algorithm>
#include <cmath>
#include <numeric>
#include <random>
#include <unordered_map>

#include "base/fail.h"
#include "engine/stages/cluster_centroids.h"

namespace sheaf {
namespace {

constexpr std::uint32_t kMostIterations = 100;

// For each row, the first that has the same vector. Such twins always share a class.
std::vector<std::uint32_t> first_twins(const WordVectors& vectors) {
  std::unordered_map<std::uint64_t, std::uint32_t> firsts(vectors.size());
  std::vector<std::uint32_t> twins(vectors.size());
  for (std::uint32_t row = 0; row < twins.size(); ++row) {
    twins[row] = firsts.try_emplace(vectors.fingerprints[row], row).first->second;
  }
  return twins;
}

// The standard distributions differ from one library to the next.
std::uint32_t draw(std::vector<double> chances, std::mt19937_64& random) {
  std::partial_sum(chances.begin(), chances.end(), chances.begin());
  const double point = std::ldexp((random() >> 11) + 1, -53) * chances.back();
  return static_cast<std::uint32_t>(std::ranges::lower_bound(chances, point) - chances.begin());
}

class KMeans {
 public:
  KMeans(gpu::Device& device, const WordVectors& vectors, std::vector<std::uint32_t> twins,
         std::size_t count, const Observer& observer)
      : device_(device),
        vectors_(device, vectors),
        twins_(std::move(twins)),
        count_(count),
        observer_(observer),
        classes_(twins_.size(), 0),
        cosines_(twins_.size(), 0) {}

  Clustering run(std::uint64_t seed) {
    Centroids centroids(device_, vectors_, count_);
    sow(seed);
    std::uint32_t iterations = 0;
    for (Classes before; classes_ != before && iterations < kMostIterations; ++iterations) {
      report_progress(observer_, {"clustering", "iterations", iterations, 0});
      before = classes_;
      const auto nearest = centroids.nearest(classes_);
      for (std::size_t row = 0; row < nearest.size(); ++row) {
        classes_[row] = nearest[row].centroid;
        cosines_[row] = nearest[row].cosine;
      }
      fill_empty_classes();
    }
    return {classes_, iterations};
  }

 private:
  // k-means++: a word is drawn as a seed the more likely the further it is from the seeds so far.
  void sow(std::uint64_t seed) {
    std::mt19937_64 random(seed);
    Centroids centroid(device_, vectors_, 1);
    std::vector<double> chances(classes_.size());
    for (std::uint32_t k = 0; k < count_; ++k) {
      report_progress(observer_, {"seeding", "classes", k, count_});
      for (std::size_t row = 0; row < chances.size(); ++row) {
        chances[row] = std::max(1.0 - cosines_[row], 0.0);
      }
      Classes alone(classes_.size(), kNoClass);
      alone[draw(chances, random)] = 0;
      const auto nearest = centroid.nearest(alone);
      for (std::size_t row = 0; row < nearest.size(); ++row) {
        if (nearest[row].cosine <= cosines_[row]) continue;
        classes_[row] = k;
        cosines_[row] = nearest[row].cosine;
      }
    }
    fill_empty_classes();
  }

  // Each gets the word that fits worst, among those that leave a different vector behind.
  void fill_empty_classes() {
    std::vector<std::uint32_t> firsts, sizes(count_);
    for (std::uint32_t row = 0; row < twins_.size(); ++row) {
      if (twins_[row] != row) continue;
      firsts.push_back(row);
      ++sizes[classes_[row]];
    }
    if (std::ranges::count(sizes, 0U) > 0) {
      std::ranges::stable_sort(firsts, {}, [&](std::uint32_t row) { return cosines_[row]; });
    }
    auto worst = firsts.begin();
    for (std::uint32_t k = 0; k < count_; ++k) {
      if (sizes[k] > 0) continue;
      while (sizes[classes_[*worst]] < 2) ++worst;
      --sizes[std::exchange(classes_[*worst], k)];
      ++sizes[k];
    }
    for (std::size_t row = 0; row < twins_.size(); ++row) classes_[row] = classes_[twins_[row]];
  }

  gpu::Device& device_;
  const UnitVectors vectors_;
  const std::vector<std::uint32_t> twins_;
  const std::size_t count_;
  const Observer& observer_;
  Classes classes_;
  std::vector<float> cosines_;  // Of each word with its class.
};

}  // namespace

Clustering cluster_by_means(gpu::Device& device, const WordVectors& vectors, std::size_t count,
                            std::uint64_t seed, const Observer& observer) {
  std::vector<std::uint32_t> twins = first_twins(vectors);
  std::size_t different = 0;
  for (std::size_t row = 0; row < twins.size(); ++row) different += twins[row] == row;
  if (different <= count) return {std::move(twins)};
  return KMeans(device, vectors, std::move(twins), count, observer).run(seed);
}

}  // namespace sheaf
