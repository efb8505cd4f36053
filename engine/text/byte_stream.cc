#include "engine/text/byte_stream.h"

#include <fcntl.h>
#include <poll.h>
#include <unistd.h>

#include <fstream>
#include <utility>

#include "base/environment.h"
#include "base/fail.h"
#include "base/scratch_folder.h"

namespace sheaf::text {
namespace {

constexpr int kPipePollMilliseconds = 100;

class OpenedFile {
 public:
  OpenedFile(ListedFile listed, std::stop_token stop)
      : listed_(std::move(listed)), stop_(std::move(stop)), file_(open_input(listed_.path)) {
    if (file_.get() < 0) fail_with_errno();
  }

  std::string name() const {
    return listed_.path == kStandardInput ? "standard input" : listed_.path.string();
  }

  std::int64_t seek(std::int64_t offset, int from) const {
    return lseek(file_.get(), offset, from);
  }

  std::size_t read(std::span<char> buffer) const {
    for (pollfd waiting{file_.get(), POLLIN, 0}; !stop_.stop_requested();) {
      if (listed_.is_stream && poll(&waiting, 1, kPipePollMilliseconds) <= 0) continue;
      const ssize_t size = ::read(file_.get(), buffer.data(), buffer.size());
      if (size >= 0) return size;
      if (errno != EINTR && errno != EAGAIN) fail_with_errno();
    }
    fail(ErrorCode::cancelled, "stopped while reading {}", name());
  }

  std::size_t read_at(std::uint64_t offset, std::span<char> buffer) const {
    for (std::size_t filled = 0; !stop_.stop_requested();) {
      const ssize_t size = pread(file_.get(), buffer.data() + filled, buffer.size() - filled,
                                 static_cast<off_t>(offset + filled));
      if (size < 0 && errno != EINTR) fail_with_errno();
      filled += std::max<ssize_t>(size, 0);
      if (size == 0 || filled == buffer.size()) return filled;
    }
    fail(ErrorCode::cancelled, "stopped while reading {}", name());
  }

 private:
  [[noreturn]] void fail_with_errno() const {
    const int code = errno;
    fail(code == ENOENT ? ErrorCode::not_found : ErrorCode::io, "cannot read {}: {}", name(),
         std::generic_category().message(code));
  }

  ListedFile listed_;
  std::stop_token stop_;
  Descriptor file_;
};

}  // namespace

Descriptor open_input(const std::filesystem::path& path) {
  if (path == kStandardInput) return Descriptor(fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 0));
  return {path, O_RDONLY | O_NONBLOCK};
}

ReadAt open_at_random(const ListedFile& file, std::stop_token stop) {
  return std::bind_front(&OpenedFile::read_at, std::make_shared<OpenedFile>(file, std::move(stop)));
}

ByteStream::ByteStream(std::string name, Source source, Seek seek)
    : name_(std::move(name)), source_(std::move(source)), seek_(std::move(seek)) {
  std::string head(kHeadBytes, '\0');
  head.resize(read(head));
  head_ = std::move(head);
}

ByteStream ByteStream::open(const ListedFile& file, std::stop_token stop,
                            std::shared_ptr<std::uint64_t> done) {
  const auto opened = std::make_shared<OpenedFile>(file, std::move(stop));
  const auto source = [opened, done = std::move(done)](std::span<char> buffer) {
    const std::size_t size = opened->read(buffer);
    *done += size;
    return size;
  };
  return {opened->name(), source,
          file.is_stream ? Seek() : std::bind_front(&OpenedFile::seek, opened)};
}

std::size_t ByteStream::read(std::span<char> buffer) {
  std::size_t filled = head_.copy(buffer.data(), buffer.size(), head_read_);
  head_read_ += filled;
  while (filled < buffer.size() && !ended_) {
    const std::size_t size = source_(buffer.subspan(filled));
    ended_ = size == 0;
    filled += size;
  }
  return filled;
}

void ByteStream::make_seekable() {
  if (!seek_) {
    const ScratchFolder folder(temporary_folder());
    const ListedFile copy{folder.path() / "archive"};
    std::ofstream out(copy.path, std::ios::binary);
    const auto opened = std::make_shared<OpenedFile>(copy, std::stop_token());
    std::filesystem::remove(copy.path);
    std::string buffer(1 << 16, '\0');
    while (const std::size_t size = out ? read(buffer) : 0)
      out.write(buffer.data(), std::streamsize(size));
    if (!out.flush()) {
      fail(ErrorCode::io, "cannot copy {} to a temporary file; set TMPDIR to a folder with room",
           name_);
    }
    source_ = std::bind_front(&OpenedFile::read, opened);
    seek_ = std::bind_front(&OpenedFile::seek, opened);
  }
  seek(0, SEEK_SET);
}

std::int64_t ByteStream::seek(std::int64_t offset, int from) {
  head_read_ = head_.size();
  ended_ = false;
  return seek_(offset, from);
}

}  // namespace sheaf::text
