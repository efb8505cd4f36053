#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <map>
#include <span>
#include <vector>

namespace sheaf::gpu {

// Where an array lies in the spill file. Its checksums stay in memory.
struct Extent {
  std::uint64_t offset = 0;
  std::size_t bytes = 0;
  std::vector<std::uint64_t> checksums{};  // One for each page, so that a small read stays small.
};

// Room on disk for columns that have left the device. The file has no name, so nothing outlives the
// process, and it is made only when first needed. No byte is handed back unchecked: a wrong one
// would become a wrong count, which the next checkpoint would seal with a good checksum.
class SpillFile {
 public:
  // Takes or fills the piece of an array that starts at an offset in it.
  using Piece = std::function<void(std::size_t, std::span<std::byte>)>;

  // An empty `folder` means the system's temporary one.
  explicit SpillFile(std::filesystem::path folder) : folder_(std::move(folder)) {}
  SpillFile(const SpillFile&) = delete;
  SpillFile& operator=(const SpillFile&) = delete;
  ~SpillFile();

  // Writes an array of this many bytes, which `fill` gives piece by piece.
  Extent write(std::size_t bytes, const Piece& fill);

  // Gives `take` the array's bytes from `first` up to `last`. Throws ErrorCode::io if they have
  // changed.
  void read(const Extent& extent, std::size_t first, std::size_t last, const Piece& take) const;

  void release(const Extent& extent);

 private:
  std::uint64_t reserve(std::size_t bytes);
  [[noreturn]] void fail_with_errno() const;
  [[noreturn]] void fail_as_changed() const;

  std::filesystem::path folder_;
  int descriptor_ = -1;
  std::uint64_t end_ = 0;
  std::multimap<std::size_t, std::uint64_t> free_;  // From size class to offset.
};

// `bytes` rounded up by at most an eighth, so that freed room is likely to be asked for again. It
// is a multiple of kLeastBlock.
std::size_t size_class(std::size_t bytes);

inline constexpr std::size_t kLeastBlock = 256;

}  // namespace sheaf::gpu
