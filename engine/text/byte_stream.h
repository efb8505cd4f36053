#pragma once

#include <functional>
#include <memory>
#include <span>
#include <stop_token>
#include <string>

#include "base/descriptor.h"
#include "engine/text/file_list.h"

namespace sheaf::text {

// The bytes of a file, or of one layer within it. The first can be seen before they are read.
class ByteStream {
 public:
  // Gives some bytes, and none only at the end.
  using Source = std::function<std::size_t(std::span<char>)>;
  // As lseek.
  using Seek = std::function<std::int64_t(std::int64_t offset, int from)>;

  static constexpr std::size_t kHeadBytes = 512;

  ByteStream(std::string name, Source source, Seek seek = {});

  // Adds what it reads to `done`. `stop` ends a read, or a wait for a pipe, with
  // ErrorCode::cancelled.
  static ByteStream open(const ListedFile& file, std::stop_token stop,
                         std::shared_ptr<std::uint64_t> done);

  const std::string& name() const { return name_; }

  // The first kHeadBytes, or all if there are fewer.
  std::string_view head() const { return head_; }

  // Fills `buffer`, unless the stream ends first. Returns the number of bytes.
  std::size_t read(std::span<char> buffer);

  // Goes back to the start of an unread stream and allows seeks, by copying the stream to a
  // nameless temporary file if it is not a file itself.
  void make_seekable();
  std::int64_t seek(std::int64_t offset, int from);

 private:
  std::string name_;
  Source source_;
  Seek seek_;
  std::string head_;
  std::size_t head_read_ = 0;
  bool ended_ = false;
};

// A pipe is opened and read without blocking, so that a wait for its writer can be stopped.
Descriptor open_input(const std::filesystem::path& path);

// Fills a buffer from an offset on, unless the file ends first, and returns the number of bytes.
// Safe from several threads.
using ReadAt = std::function<std::size_t(std::uint64_t offset, std::span<char>)>;

// For a file that is no stream. `stop` ends a read with ErrorCode::cancelled.
ReadAt open_at_random(const ListedFile& file, std::stop_token stop);

}  // namespace sheaf::text
