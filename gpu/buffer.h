#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <span>
#include <vector>

namespace sheaf::gpu {

struct Block;
class ColumnData;

// Fills `out` with the bytes from `first` on. Called from several threads at once.
using ByteSource = std::function<void(std::size_t first, std::span<std::byte> out)>;

// A shared handle to an array on the device, which stays there while any handle lives. It has its
// block to itself. An empty one reaches a kernel as a null pointer.
template <class T>
class Buffer {
 public:
  Buffer() = default;
  Buffer(std::shared_ptr<Block> block, std::size_t size) : block_(std::move(block)), size_(size) {}

  std::size_t size() const { return size_; }
  bool empty() const { return size_ == 0; }
  const std::shared_ptr<Block>& block() const { return block_; }

  // The same memory as another type.
  template <class U>
  Buffer<U> as() const {
    return {block_, size_ * sizeof(T) / sizeof(U)};
  }

 private:
  std::shared_ptr<Block> block_;
  std::size_t size_ = 0;
};

std::shared_ptr<ColumnData> make_column_data(const std::shared_ptr<Block>& block,
                                             std::size_t bytes);
std::shared_ptr<Block> load_column(ColumnData& column);
void read_column(ColumnData& column, std::size_t offset, std::span<std::byte> out);

// An array that no longer changes. While no Buffer refers to it, it may leave the device to make
// room. Copies share it, so a copy of a pool is a snapshot.
template <class T>
class Column {
 public:
  Column() = default;
  explicit Column(const Buffer<T>& filled)
      : data_(filled.empty() ? nullptr
                             : make_column_data(filled.block(), filled.size() * sizeof(T))),
        size_(filled.size()) {}

  std::size_t size() const { return size_; }
  bool empty() const { return size_ == 0; }

  // Brings it to the device, for reading only.
  Buffer<T> load() const { return empty() ? Buffer<T>() : Buffer<T>(load_column(*data_), size_); }

  // Copies to the host from wherever it is. Takes no device memory.
  void read(std::size_t first, std::span<T> out) const {
    if (!out.empty()) read_column(*data_, first * sizeof(T), std::as_writable_bytes(out));
  }
  std::vector<T> read(std::size_t first, std::size_t count) const {
    std::vector<T> out(count);
    read(first, std::span(out));
    return out;
  }
  std::vector<T> read() const { return read(0, size_); }

  bool operator==(const Column&) const = default;  // The same array, not merely equal values.

 private:
  std::shared_ptr<ColumnData> data_;
  std::size_t size_ = 0;
};

}  // namespace sheaf::gpu
