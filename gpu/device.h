#pragma once

#include <array>
#include <cassert>
#include <cstdint>
#include <cstring>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <type_traits>

#include "gpu/buffer.h"
#include "gpu/profiler.h"
#include "sheaf/device.h"

namespace sheaf::gpu {

enum class Operation : std::uint8_t { allocate, launch };

// For tests: the operation fails if this returns true.
using Fault = std::function<bool(Operation)>;

struct DeviceOptions {
  std::string selector{};
  std::size_t budget = 0;  // 0: default_budget.
  std::filesystem::path spill_folder{};
  std::shared_ptr<Profiler> profiler = std::make_shared<Profiler>();
  std::optional<bool> wide{};  // For tests: overrides Device::wide().
  Fault fault{};
  std::function<void()> compiling{};         // As in Observer.
  std::optional<std::size_t> host_budget{};  // For tests: overrides MemoryLimits::host.
  bool isolated = false;  // In a context of its own, so that a faulty kernel spoils no other.
};

// A kernel's argument, whatever its type: a Buffer, a Column, or a scalar of 4 or 8 bytes.
struct Argument {
  template <class T>
  Argument(const Buffer<T>& buffer) : kind(Kind::buffer), block(buffer.block()) {}
  template <class T>
  Argument(const Column<T>& column) : Argument(column.load()) {}
  template <class T>
  requires(std::is_scalar_v<T> && !std::is_pointer_v<T> && sizeof(T) >= 4) Argument(T scalar)
      : kind(Kind::scalar), size(sizeof scalar) {
    std::memcpy(value.data(), &scalar, sizeof scalar);
  }

  enum class Kind : std::uint8_t { buffer, scalar } kind;
  std::shared_ptr<Block> block{};
  std::array<std::byte, 8> value{};
  std::size_t size = 0;
};

// Kernels count in 32 bits. This leaves them room to look or stride ahead of a row without
// wrapping.
inline constexpr std::size_t kMostRows = (std::size_t{1} << 32) - (1 << 20);

// A size or a flag as a kernel's `uint`. Throws ErrorCode::out_of_memory above kMostRows.
std::uint32_t u32(std::size_t value);

// An OpenCL device with its queue, memory and programs. Safe from several threads. All work runs in
// the order of the calls, and only transfers to the host wait for it.
//
// This class makes buffers and moves their content. gpu/launch.h runs kernels on them, gpu/memory.h
// keeps them within the budget, and gpu/primitives.h scans, selects and sorts them.
class Device {
 public:
  explicit Device(const DeviceOptions& options = {});
  Device(const Device&) = delete;
  Device& operator=(const Device&) = delete;
  ~Device();

  const DeviceInfo& info() const;
  Profiler& profiler() const;

  // One line on why a GPU that seemed better is not used. Empty if there is none.
  const std::string& passed_over() const { return passed_over_; }

  // Whether it wants very many light work-items, as a GPU does, or a few long ones. Kernels see
  // this as WIDE.
  bool wide() const;

  std::size_t budget() const;
  std::size_t largest_buffer() const;
  std::size_t peak_memory() const;

  // How many rows a step may take at once, at most `most`, if each needs this many bytes of
  // scratch. Leaves over half the budget for the columns that the step reads.
  std::size_t rows_that_fit(std::size_t bytes_per_row, std::size_t most) const;

  // `purpose` is a literal that tells an out-of-memory message where the memory went.
  template <class T>
  Buffer<T> allocate(std::size_t size, const char* purpose) {
    return {allocate_block(size, sizeof(T), purpose), size};
  }
  template <class T>
  Buffer<T> zeros(std::size_t size, const char* purpose) {
    auto buffer = allocate<T>(size, purpose);
    fill_bytes(buffer, 0);
    return buffer;
  }
  template <class T>
  Buffer<T> upload(std::span<const T> values, const char* purpose) {
    auto buffer = allocate<T>(values.size(), purpose);
    write(buffer, 0, values);
    return buffer;
  }
  template <class T>
  Buffer<T> upload(const std::vector<T>& values, const char* purpose) {
    return upload(std::span<const T>(values), purpose);
  }

  // For bytes that lie scattered on the host. They are gathered straight into pinned memory.
  Buffer<std::uint8_t> upload_from(const ByteSource& source, std::size_t bytes,
                                   const char* purpose);

  // A new buffer with `size` elements of `from`, starting at `first`.
  template <class T>
  Buffer<T> slice(const Buffer<T>& from, std::size_t first, std::size_t size, const char* purpose) {
    auto buffer = allocate<T>(size, purpose);
    copy(from, first, buffer, 0, size);
    return buffer;
  }

  // A new buffer with all of `from`, and zeros up to `size`.
  template <class T>
  Buffer<T> extend(const Buffer<T>& from, std::size_t size, const char* purpose) {
    auto buffer = size == from.size() ? allocate<T>(size, purpose) : zeros<T>(size, purpose);
    copy(from, 0, buffer, 0, from.size());
    return buffer;
  }

  template <class T>
  void fill_bytes(const Buffer<T>& buffer, std::uint8_t byte) {
    if (!buffer.empty()) fill_block(*buffer.block(), buffer.size() * sizeof(T), byte);
  }
  template <class T>
  void copy(const Buffer<T>& from, std::size_t first, const Buffer<T>& to, std::size_t at,
            std::size_t size) {
    assert(first + size <= from.size() && at + size <= to.size());
    if (size == 0) return;
    copy_block(*from.block(), first * sizeof(T), *to.block(), at * sizeof(T), size * sizeof(T));
  }
  template <class T>
  void write(const Buffer<T>& to, std::size_t at, std::span<const T> values) {
    assert(at + values.size() <= to.size());
    if (!values.empty()) write_block(*to.block(), at * sizeof(T), std::as_bytes(values));
  }
  template <class T>
  void read(const Buffer<T>& from, std::size_t first, std::span<T> out) {
    assert(first + out.size() <= from.size());
    if (!out.empty()) read_block(*from.block(), first * sizeof(T), std::as_writable_bytes(out));
  }
  template <class T>
  T read(const Buffer<T>& from, std::size_t index) {
    T value{};
    read(from, index, std::span(&value, 1));
    return value;
  }
  template <class T>
  std::vector<T> download(const Buffer<T>& from) {
    std::vector<T> values(from.size());
    read(from, 0, std::span(values));
    return values;
  }

  // The rows for a work-item that keeps a running result, and the work-items in a group.
  std::size_t chunk() const { return wide() ? 16 : 8192; }
  std::size_t group_size() const;

  // Waits for all work.
  void finish();

  // For the source files of this folder.
  struct Parts;
  Parts& parts() const { return *parts_; }

 private:
  std::shared_ptr<Block> allocate_block(std::size_t size, std::size_t element_bytes,
                                        const char* purpose);
  void fill_block(const Block& block, std::size_t bytes, std::uint8_t byte);
  void copy_block(const Block& from, std::size_t first, const Block& to, std::size_t at,
                  std::size_t bytes);
  void write_block(const Block& to, std::size_t at, std::span<const std::byte> bytes);
  void read_block(const Block& from, std::size_t first, std::span<std::byte> bytes);

  std::unique_ptr<Parts> parts_;
  std::string passed_over_;
};

// The selector is PLATFORM:DEVICE, parts of the two names in any case, or one part of either.
bool matches(const DeviceInfo& device, std::string_view selector);

// Whether this process is a child of the one that started OpenCL.
bool forked();

// Most of a GPU. A CPU shares the host's memory, and gets half of what the process may use.
std::size_t default_budget(const DeviceInfo& device, std::optional<std::uint64_t> host_limit);

// Such as "1.5 GiB". What there is rounds down and what is needed rounds up, so that a need never
// seems to fit.
std::string format_bytes(std::size_t bytes);
std::string format_need(std::size_t bytes);

}  // namespace sheaf::gpu
