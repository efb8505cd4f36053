// Records and list entries in memory.
#pragma once

#include <cmath>
#include <limits>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "storage/records.h"

namespace sheaf::storage {

// Leaves new elements unset, so that the threads that fill a column also take its page faults.
template <class T>
struct UnsetAllocator : std::allocator<T> {
  template <class U>
  void construct(U* /*element*/) noexcept {}
};

template <class T>
using RawVector = std::vector<T, UnsetAllocator<T>>;

// The value of a tombstone, and of a key that is not there.
inline constexpr double kAbsent = std::numeric_limits<double>::quiet_NaN();
inline bool is_absent(double value) { return std::isnan(value); }

inline Batch slice(const Batch& batch, std::size_t first, std::size_t count) {
  count = std::min(count, batch.keys.size() - first);
  return {batch.keys.subspan(first, count), batch.values.subspan(first, count)};
}

struct Records {
  RawVector<Key> keys{};
  RawVector<double> values{};

  std::size_t size() const { return keys.size(); }
  Batch batch() const { return {keys, values}; }

  void resize(std::size_t size) {
    keys.resize(size);
    values.resize(size);
  }
  void copy_in(std::size_t at, const Batch& from) {
    std::copy(from.keys.begin(), from.keys.end(), keys.data() + at);
    std::copy(from.values.begin(), from.values.end(), values.data() + at);
  }
  void append(const Batch& more) {
    const std::size_t at = size();
    resize(at + more.keys.size());
    copy_in(at, more);
  }
};

// Strings of bytes, end to end.
struct Entries {
  std::vector<std::uint64_t> lengths{};
  std::string bytes{};

  std::size_t size() const { return lengths.size(); }

  void push_back(std::string_view entry) {
    lengths.push_back(entry.size());
    bytes += entry;
  }
  void clear() {
    lengths.clear();
    bytes.clear();
  }
  template <class Visit>
  void for_each(const Visit& visit) const {
    const char* start = bytes.data();
    for (const std::uint64_t length : lengths) {
      visit(std::string_view(start, length));
      start += length;
    }
  }
};

}  // namespace sheaf::storage
