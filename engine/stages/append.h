#pragma once

#include <algorithm>
#include <span>
#include <vector>

namespace sheaf {

// Items for the end of a column.
template <class T>
struct Addition {
  std::vector<T>& column;
  std::span<const T> items;

  void reserve() const {
    const std::size_t size = column.size() + items.size();
    if (size > column.capacity()) column.reserve(std::max(size, 2 * column.size()));
  }
};
template <class T>
Addition(std::vector<T>&, std::span<const T>) -> Addition<T>;

// Appends to columns that belong together. If memory runs out, none of them has changed.
template <class... T>
void append_together(const Addition<T>&... additions) {
  (additions.reserve(), ...);
  (additions.column.insert(additions.column.end(), additions.items.begin(), additions.items.end()),
   ...);
}

}  // namespace sheaf
