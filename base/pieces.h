// Work for all cores, in pieces large enough that a small job starts no thread.
#pragma once

#include <algorithm>

#include "base/parallel.h"

namespace sheaf {

constexpr std::size_t divide_up(std::size_t total, std::size_t part) {
  return (total + part - 1) / part;
}
constexpr std::size_t round_up(std::size_t size, std::size_t unit) {
  return divide_up(size, unit) * unit;
}

// Calls `task(first, count)` for consecutive pieces of `total` items.
template <class Task>
void for_each_piece(std::size_t total, std::size_t piece, const Task& task) {
  parallel_for(divide_up(total, piece),
               [&](std::size_t i) { task(i * piece, std::min(piece, total - i * piece)); });
}

// The same on this thread, in order.
template <class Visit>
void in_batches(std::size_t total, std::size_t most, const Visit& visit) {
  most = std::max<std::size_t>(most, 1);
  for (std::size_t first = 0; first < total; first += std::min(most, total - first)) {
    visit(first, std::min(most, total - first));
  }
}

template <class Task>
void for_each_page(std::size_t pages, const Task& task) {
  constexpr std::size_t kPagesPerPiece = 8;
  for_each_piece(pages, kPagesPerPiece, [&](std::size_t first, std::size_t count) {
    for (std::size_t i = first; i < first + count; ++i) task(i);
  });
}

}  // namespace sheaf
