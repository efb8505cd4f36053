#include "gpu/spill_file.h"

#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <bit>
#include <system_error>
#include <utility>

#include "base/fail.h"

namespace sheaf::gpu {

std::size_t size_class(std::size_t bytes) {
  const std::size_t step = std::max<std::size_t>(std::bit_floor(bytes) / 8, 256);
  return (bytes + step - 1) / step * step;
}

SpillFile::~SpillFile() {
  if (descriptor_ >= 0) close(descriptor_);
}

std::uint64_t SpillFile::reserve(std::size_t bytes) {
  if (descriptor_ < 0) {
    if (folder_.empty()) folder_ = std::filesystem::temp_directory_path();
    std::string name = folder_ / "spill-XXXXXX";
    descriptor_ = mkostemp(name.data(), O_CLOEXEC);
    if (descriptor_ < 0) fail_with_errno();
    unlink(name.c_str());
  }
  if (auto hole = free_.extract(size_class(bytes))) return hole.mapped();
  return std::exchange(end_, end_ + size_class(bytes));
}

void SpillFile::release(std::uint64_t offset, std::size_t bytes) {
  free_.emplace(size_class(bytes), offset);
}

void SpillFile::write(std::uint64_t offset, std::span<const std::byte> bytes) {
  while (!bytes.empty()) {
    const ssize_t done = pwrite(descriptor_, bytes.data(), bytes.size(), offset);
    if (done <= 0) fail_with_errno();
    bytes = bytes.subspan(done);
    offset += done;
  }
}

void SpillFile::read(std::uint64_t offset, std::span<std::byte> bytes) const {
  while (!bytes.empty()) {
    const ssize_t done = pread(descriptor_, bytes.data(), bytes.size(), offset);
    if (done <= 0) fail_with_errno();
    bytes = bytes.subspan(done);
    offset += done;
  }
}

void SpillFile::fail_with_errno() const {
  const int cause = errno;
  fail(cause == ENOSPC || cause == EDQUOT ? ErrorCode::disk_full : ErrorCode::io,
       "cannot keep what does not fit the device in {}: {}; free space there, or raise "
       "--device-memory",
       folder_.string(), std::generic_category().message(cause));
}

}  // namespace sheaf::gpu
