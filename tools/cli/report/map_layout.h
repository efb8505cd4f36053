// Where the words of the report's map go.
#pragma once

#include "sheaf/grammar.h"

namespace sheaf::cli {

struct Point {
  double x = 0;
  double y = 0;
};

// A point in the unit square for each word, near those of its most similar words. For a few hundred
// words: each step compares them all.
std::vector<Point> lay_out(const DenseVectors& vectors);

// The free place nearest to each wish, in turn, for boxes with these centres and sizes within
// `area`. A box for which there is no room gets none.
std::vector<std::optional<Point>> place_apart(std::span<const Point> wishes,
                                              std::span<const Point> sizes, Point area);

}  // namespace sheaf::cli
