// The layout is t-SNE (van der Maaten and Hinton, 2008). Each word is drawn towards its nearest
// neighbours, and all words push each other away with a force that fades with distance.

#include "cli/report/map_layout.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace sheaf::cli {
namespace {

constexpr std::size_t kNeighbours = 12;
constexpr int kLayoutSteps = 400;

// At first the pull is this much stronger, so that groups form before they spread.
constexpr int kEarlySteps = 100;
constexpr double kEarlyPull = 6;

struct Spring {
  std::size_t a, b;
  double strength;  // All add up to 1/2, since each pulls both its words.
};

// A word's r-th neighbour pulls with 1 / (r + 1), whatever the cosine: ranks compare across words.
std::vector<Spring> springs_of(const DenseVectors& vectors) {
  const std::size_t size = vectors.words.size();
  std::vector<Spring> springs;
  double total = 0;
  for (std::size_t a = 0; a < size; ++a) {
    const std::span<const float> mine = vectors.row(a);
    std::vector<std::pair<double, std::size_t>> others;
    for (std::size_t b = 0; b < size; ++b) {
      if (b == a) continue;
      others.emplace_back(
          -std::inner_product(mine.begin(), mine.end(), vectors.row(b).begin(), 0.0), b);
    }
    std::ranges::sort(others);
    for (std::size_t rank = 0; rank < std::min(kNeighbours, others.size()); ++rank) {
      total +=
          springs.emplace_back(Spring{a, others[rank].second, 1 / (double(rank) + 2)}).strength;
    }
  }
  for (Spring& spring : springs) spring.strength /= 2 * total;
  return springs;
}

std::vector<Point> forces_on(std::span<const Point> points, std::span<const Spring> springs,
                             double pull) {
  std::vector<Point> forces(points.size());
  const auto closeness = [&](std::size_t a, std::size_t b) {
    const double x = points[a].x - points[b].x, y = points[a].y - points[b].y;
    return 1 / (1 + x * x + y * y);
  };
  const auto push_apart = [&](std::size_t a, std::size_t b, double force) {
    const double x = force * (points[a].x - points[b].x), y = force * (points[a].y - points[b].y);
    forces[a] = {forces[a].x + x, forces[a].y + y};
    forces[b] = {forces[b].x - x, forces[b].y - y};
  };
  double total = 0;
  for (std::size_t a = 0; a < points.size(); ++a) {
    for (std::size_t b = 0; b < a; ++b) {
      const double close = closeness(a, b);
      total += 2 * close;
      push_apart(a, b, close * close);
    }
  }
  for (Point& force : forces) force = {force.x / total, force.y / total};
  for (const auto& [a, b, strength] : springs) push_apart(a, b, -pull * strength * closeness(a, b));
  return forces;
}

void stretch_to_unit(std::vector<Point>& points, double Point::*axis) {
  const auto [low, high] = std::ranges::minmax(points, {}, axis);
  const double range = high.*axis - low.*axis;
  for (Point& point : points) point.*axis = range > 0 ? (point.*axis - low.*axis) / range : 0.5;
}

// The turn at which the points of a sunflower's spiral never line up.
constexpr double kGoldenAngle = 2.399963229728653;

Point on_spiral(std::size_t step, double spacing) {
  const double radius = spacing * std::sqrt(double(step)), angle = kGoldenAngle * double(step);
  return {radius * std::cos(angle), radius * std::sin(angle)};
}

}  // namespace

std::vector<Point> lay_out(const DenseVectors& vectors) {
  const std::size_t size = vectors.words.size();
  if (size < 2) return std::vector<Point>(size, {0.5, 0.5});
  const std::vector<Spring> springs = springs_of(vectors);
  std::vector<Point> points(size), speeds(size);
  for (std::size_t i = 0; i < size; ++i) points[i] = on_spiral(i, 1e-3);

  for (int step = 0; step < kLayoutSteps; ++step) {
    const double pull = step < kEarlySteps ? kEarlyPull : 1;
    const double rate = double(size) / pull, momentum = 0.8;
    const std::vector<Point> forces = forces_on(points, springs, pull);
    for (std::size_t i = 0; i < size; ++i) {
      speeds[i] = {momentum * speeds[i].x + rate * forces[i].x,
                   momentum * speeds[i].y + rate * forces[i].y};
      points[i] = {points[i].x + speeds[i].x, points[i].y + speeds[i].y};
    }
  }
  stretch_to_unit(points, &Point::x);
  stretch_to_unit(points, &Point::y);
  return points;
}

std::vector<std::optional<Point>> place_apart(std::span<const Point> wishes,
                                              std::span<const Point> sizes, Point area) {
  constexpr std::size_t kMostTries = 20'000;
  std::vector<std::optional<Point>> places(wishes.size());
  const auto is_free = [&](std::size_t i, Point at) {
    if (2 * std::min(at.x, area.x - at.x) < sizes[i].x) return false;
    if (2 * std::min(at.y, area.y - at.y) < sizes[i].y) return false;
    for (std::size_t other = 0; other < i; ++other) {
      const std::optional<Point>& taken = places[other];
      if (taken && 2 * std::abs(at.x - taken->x) < sizes[i].x + sizes[other].x &&
          2 * std::abs(at.y - taken->y) < sizes[i].y + sizes[other].y) {
        return false;
      }
    }
    return true;
  };
  for (std::size_t i = 0; i < wishes.size(); ++i) {
    for (std::size_t step = 0; step < kMostTries && !places[i]; ++step) {
      const Point shift = on_spiral(step, 2.5);
      const Point at{wishes[i].x + shift.x, wishes[i].y + shift.y};
      if (is_free(i, at)) places[i] = at;
    }
  }
  return places;
}

}  // namespace sheaf::cli
