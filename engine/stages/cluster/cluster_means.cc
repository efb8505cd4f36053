// Spherical k-means. The device does the arithmetic; the host draws the seeds and sees that no
// class is empty.

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>
#include <random>
#include <unordered_map>
#include <utility>

#include "base/fail.h"
#include "engine/stages/cluster/cluster_centroids.h"

namespace sheaf {
namespace {

constexpr std::uint32_t kMostIterations = 100;
constexpr std::uint32_t kCandidates = 8;  // For each seed.

// For each row, the first that has the same vector. Such twins always share a class.
std::vector<std::uint32_t> first_twins(const WordVectors& vectors) {
  std::unordered_map<std::uint64_t, std::uint32_t> firsts(vectors.size());
  std::vector<std::uint32_t> twins(vectors.size());
  for (std::uint32_t row = 0; row < twins.size(); ++row) {
    twins[row] = firsts.try_emplace(vectors.fingerprints[row], row).first->second;
  }
  return twins;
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
      centroids.move_to(classes_);
      const auto nearest = centroids.nearest();
      for (std::size_t row = 0; row < nearest.size(); ++row) {
        classes_[row] = nearest[row].centroid;
        cosines_[row] = nearest[row].cosine;
      }
      fill_empty_classes();
    }
    return {classes_, iterations};
  }

 private:
  // Greedy k-means++: each seed is the best of a few candidates.
  void sow(std::uint64_t seed) {
    std::mt19937_64 random(seed);
    Centroids candidates(device_, vectors_, kCandidates);
    for (std::uint32_t k = 0; k < count_; ++k) {
      report_progress(observer_, {"seeding", "classes", k, count_});
      candidates.move_to(draw_candidates(random));
      const std::vector<float> cosines = candidates.cosines();
      const std::size_t best = best_candidate(cosines);
      for (std::size_t row = 0; row < classes_.size(); ++row) {
        if (cosines[row * kCandidates + best] <= cosines_[row]) continue;
        classes_[row] = k;
        cosines_[row] = cosines[row * kCandidates + best];
      }
    }
    fill_empty_classes();
  }

  // Each is a class of one word, drawn by its weight and its distance from the seeds so far. No
  // standard distribution does it, since those differ from one library to the next.
  Classes draw_candidates(std::mt19937_64& random) const {
    std::vector<double> ends(classes_.size());
    double total = 0;
    for (std::size_t row = 0; row < ends.size(); ++row) {
      ends[row] = total += vectors_.host_weights[row] * std::max(1.0 - cosines_[row], 0.0);
    }
    Classes candidates(ends.size(), kNoClass);
    for (std::uint32_t i = 0; i < kCandidates; ++i) {
      const double point = std::ldexp((random() >> 11) + 1, -53) * total;
      candidates[std::ranges::lower_bound(ends, point) - ends.begin()] = i;
    }
    return candidates;
  }

  // The one that brings the words nearest.
  std::size_t best_candidate(const std::vector<float>& cosines) const {
    std::array<double, kCandidates> gains{};
    for (std::size_t row = 0; row < classes_.size(); ++row) {
      for (std::size_t i = 0; i < kCandidates; ++i) {
        gains[i] += double{vectors_.host_weights[row]} *
                    std::max(cosines[row * kCandidates + i], cosines_[row]);
      }
    }
    return std::ranges::max_element(gains) - gains.begin();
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
