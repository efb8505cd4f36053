#include "gpu/spill_file.h"

#include <fcntl.h>
#include <unistd.h>
#include <xxhash.h>

#include <algorithm>
#include <bit>
#include <system_error>
#include <utility>

#include "base/environment.h"
#include "base/fail.h"
#include "base/pieces.h"
#include "base/say.h"

namespace sheaf::gpu {
namespace {

constexpr std::size_t kSpillPage = 16 << 10;

// Small enough to stay in the cache between the device, the checksum and the file.
constexpr std::size_t kSpillPiece = 64 * kSpillPage;

std::uint64_t checksum_of_page(std::span<const std::byte> piece, std::size_t at) {
  return XXH3_64bits(&piece[at], std::min(kSpillPage, piece.size() - at));
}

// Some file systems, such as NFS, cannot make one. There it has a new name for a moment.
int open_nameless_file(const std::filesystem::path& folder) {
  int descriptor = open(folder.c_str(), O_TMPFILE | O_RDWR | O_CLOEXEC, 0600);
  if (descriptor >= 0 || errno != EOPNOTSUPP) return descriptor;
  std::string name = folder / "spill-XXXXXX";
  descriptor = mkostemp(name.data(), O_CLOEXEC);
  if (descriptor >= 0) unlink(name.c_str());
  return descriptor;
}

// Calls `move` for each piece from `first` up to `last`, with host memory to pass it through.
void in_spill_pieces(std::size_t first, std::size_t last, const SpillFile::Piece& move) {
  std::vector<std::byte> piece(std::min(last - first, kSpillPiece));
  for (std::size_t at = first; at < last; at += kSpillPiece) {
    move(at, std::span(piece).first(std::min(kSpillPiece, last - at)));
  }
}

}  // namespace

std::size_t size_class(std::size_t bytes) {
  return round_up(bytes, std::max(std::bit_floor(bytes) / 8, kLeastBlock));
}

SpillFile::~SpillFile() {
  if (descriptor_ >= 0) close(descriptor_);
}

Extent SpillFile::write(std::size_t bytes, const Piece& fill) {
  Extent extent{reserve(bytes), bytes};
  try {
    in_spill_pieces(0, bytes, [&](std::size_t at, std::span<std::byte> piece) {
      fill(at, piece);
      for (std::size_t page = 0; page < piece.size(); page += kSpillPage) {
        extent.checksums.push_back(checksum_of_page(piece, page));
      }
      for (std::size_t done = 0; done < piece.size();) {
        const ssize_t written =
            pwrite(descriptor_, &piece[done], piece.size() - done, extent.offset + at + done);
        if (written < 0) fail_with_errno();
        done += written;
      }
    });
  } catch (...) {
    release(extent);
    throw;
  }
  return extent;
}

void SpillFile::read(const Extent& extent, std::size_t first, std::size_t last,
                     const Piece& take) const {
  const std::size_t pages_first = first / kSpillPage * kSpillPage;
  const std::size_t pages_last = std::min(round_up(last, kSpillPage), extent.bytes);
  in_spill_pieces(pages_first, pages_last, [&](std::size_t at, std::span<std::byte> piece) {
    for (std::size_t done = 0; done < piece.size();) {
      const ssize_t got =
          pread(descriptor_, &piece[done], piece.size() - done, extent.offset + at + done);
      if (got < 0) fail_with_errno();
      if (got == 0) fail_as_changed();
      done += got;
    }
    for (std::size_t page = 0; page < piece.size(); page += kSpillPage) {
      const std::uint64_t expected = extent.checksums[(at + page) / kSpillPage];
      if (checksum_of_page(piece, page) != expected) fail_as_changed();
    }
    const std::size_t from = std::max(at, first);
    take(from, piece.subspan(from - at, std::min(at + piece.size(), last) - from));
  });
}

void SpillFile::release(const Extent& extent) {
  free_.emplace(size_class(extent.bytes), extent.offset);
}

std::uint64_t SpillFile::reserve(std::size_t bytes) {
  if (descriptor_ < 0) {
    if (folder_.empty()) folder_ = temporary_folder();
    descriptor_ = open_nameless_file(folder_);
    if (descriptor_ < 0) fail_with_errno();
  }
  if (auto hole = free_.extract(size_class(bytes))) return hole.mapped();
  return std::exchange(end_, end_ + size_class(bytes));
}

void SpillFile::fail_with_errno() const {
  const int cause = errno;
  fail(cause == ENOSPC || cause == EDQUOT ? ErrorCode::disk_full : ErrorCode::io,
       "cannot keep what does not fit the device in {}: {}; free space there, or raise {}",
       folder_.string(), std::generic_category().message(cause), say::option("device_memory"));
}

void SpillFile::fail_as_changed() const {
  fail(ErrorCode::io,
       "what did not fit the device was kept in {}, and has come back changed. None of it was "
       "used or saved; check that disk and the memory, then go on from the last checkpoint",
       folder_.string());
}

}  // namespace sheaf::gpu
