#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <span>

namespace sheaf::gpu {

// Room on disk for columns that have left the device. The file has no name, so nothing outlives the
// process, and it is made only when first needed.
class SpillFile {
 public:
  // An empty `folder` means the system's temporary one.
  explicit SpillFile(std::filesystem::path folder) : folder_(std::move(folder)) {}
  SpillFile(const SpillFile&) = delete;
  SpillFile& operator=(const SpillFile&) = delete;
  ~SpillFile();

  std::uint64_t reserve(std::size_t bytes);
  void release(std::uint64_t offset, std::size_t bytes);

  void write(std::uint64_t offset, std::span<const std::byte> bytes);
  void read(std::uint64_t offset, std::span<std::byte> bytes) const;

 private:
  [[noreturn]] void fail_with_errno() const;

  std::filesystem::path folder_;
  int descriptor_ = -1;
  std::uint64_t end_ = 0;
  std::multimap<std::size_t, std::uint64_t> free_;  // From size class to offset.
};

// `bytes` rounded up by at most an eighth, so that freed room is likely to be asked for again.
std::size_t size_class(std::size_t bytes);

}  // namespace sheaf::gpu
