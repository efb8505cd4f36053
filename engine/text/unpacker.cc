#include "engine/text/unpacker.h"

#include <archive.h>
#include <archive_entry.h>
#include <fcntl.h>
#include <poll.h>
#include <unistd.h>

#include <algorithm>
#include <functional>
#include <utility>

#include "base/fail.h"

namespace sheaf::text {
namespace {

constexpr std::size_t kUnpackBytes = 64 << 10;
constexpr std::size_t kMaxArchiveDepth = 8;
constexpr int kPipePollMilliseconds = 100;

// Only what text cannot be mistaken for: libarchive's full set has mtree, cpio and uuencode.
constexpr int (*kSupported[])(archive*) = {
    archive_read_support_filter_gzip, archive_read_support_filter_bzip2,
    archive_read_support_filter_xz,   archive_read_support_filter_lzma,
    archive_read_support_filter_lzip, archive_read_support_filter_zstd,
    archive_read_support_filter_lz4,  archive_read_support_filter_compress,
    archive_read_support_format_tar,  archive_read_support_format_zip,
    archive_read_support_format_7zip, archive_read_support_format_empty,
    archive_read_support_format_raw};

}  // namespace

// A pipe is opened and read without blocking, so that a wait for its writer can be stopped.
class Unpacker::File {
 public:
  File(const ListedFile& listed, std::stop_token stop)
      : listed_(listed),
        stop_(std::move(stop)),
        descriptor_(listed.path == kStandardInput
                        ? fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 0)
                        : open(listed.path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK)) {
    if (descriptor_ < 0) fail_with_errno();
  }
  File(const File&) = delete;
  File& operator=(const File&) = delete;
  ~File() { close(descriptor_); }

  std::string name() const {
    return listed_.path == kStandardInput ? "standard input" : listed_.path.string();
  }
  std::uint64_t done() const { return listed_.is_stream ? done_ : std::min(done_, listed_.size); }
  std::int64_t seek(std::int64_t offset, int from) const {
    return lseek(descriptor_, offset, from);
  }

  std::size_t read(std::span<char> buffer) {
    for (pollfd waiting{descriptor_, POLLIN, 0}; !stop_.stop_requested();) {
      if (listed_.is_stream && poll(&waiting, 1, kPipePollMilliseconds) <= 0) continue;
      const ssize_t size = ::read(descriptor_, buffer.data(), buffer.size());
      if (size >= 0) {
        done_ += size;
        return size;
      }
      if (errno != EINTR && errno != EAGAIN) fail_with_errno();
    }
    fail(ErrorCode::cancelled, "stopped while reading {}", name());
  }

 private:
  [[noreturn]] void fail_with_errno() const {
    const int code = errno;
    fail(code == ENOENT ? ErrorCode::not_found : ErrorCode::io, "cannot read {}: {}", name(),
         std::generic_category().message(code));
  }

  const ListedFile& listed_;
  std::stop_token stop_;
  int descriptor_;
  std::uint64_t done_ = 0;
};

// Bytes as libarchive sees them: once decompressed, either an archive or a single input.
class Unpacker::Layer {
 public:
  using Source = std::function<std::size_t(std::span<char>)>;
  enum class Entry { input, member, end };

  Layer(std::string name, Source source, const File* seekable)
      : name_(std::move(name)), source_(std::move(source)), seekable_(seekable) {
    for (const auto support : kSupported) support(handle_.get());
    archive_read_set_callback_data(handle_.get(), this);
    archive_read_set_read_callback(handle_.get(), pull);
    if (seekable != nullptr) archive_read_set_seek_callback(handle_.get(), seek);
    check(archive_read_open1(handle_.get()));
  }

  const std::string& name() const { return name_; }
  const std::string& member_name() const { return member_name_; }

  Entry next() {
    const bool first = !std::exchange(started_, true);
    if (!first && !is_archive()) return Entry::end;
    for (archive_entry* entry = nullptr;;) {
      const int status = archive_read_next_header(handle_.get(), &entry);
      if (status != ARCHIVE_WARN) check(status);  // It warns of names that the locale lacks.
      if (!is_archive()) return Entry::input;
      if (status == ARCHIVE_EOF && first && entry_count() == 0) {
        // A file of zeros reads as an empty tar archive.
        fail(ErrorCode::bad_input, "{} is binary or an empty archive; leave it out", name_);
      }
      if (status == ARCHIVE_EOF) return Entry::end;
      const char* path = archive_entry_pathname(entry);
      member_name_ = path != nullptr ? path : fmt::format("member {}", entry_count());
      if (archive_entry_filetype(entry) == AE_IFREG && !is_hidden(member_name_)) {
        return Entry::member;
      }
    }
  }

  std::size_t read(std::span<char> buffer) {
    if (archive_format(handle_.get()) == ARCHIVE_FORMAT_EMPTY) return 0;
    const la_ssize_t size = archive_read_data(handle_.get(), buffer.data(), buffer.size());
    check(size);
    return size;
  }

 private:
  static la_ssize_t pull(archive* /*handle*/, void* self, const void** bytes) noexcept {
    Layer& layer = *static_cast<Layer*>(self);
    try {
      *bytes = layer.buffer_.get();
      return static_cast<la_ssize_t>(layer.source_({layer.buffer_.get(), kUnpackBytes}));
    } catch (...) {
      layer.failure_ = std::current_exception();
      return ARCHIVE_FATAL;
    }
  }

  static la_int64_t seek(archive* /*handle*/, void* self, la_int64_t offset, int from) noexcept {
    const la_int64_t position = static_cast<Layer*>(self)->seekable_->seek(offset, from);
    return position < 0 ? ARCHIVE_FATAL : position;
  }

  int entry_count() const { return archive_file_count(handle_.get()); }

  bool is_archive() const {
    const int format = archive_format(handle_.get());
    return format != ARCHIVE_FORMAT_RAW && format != ARCHIVE_FORMAT_EMPTY;
  }

  void check(la_ssize_t result) const {
    if (failure_) std::rethrow_exception(failure_);
    if (result >= 0) return;
    const char* reason = archive_error_string(handle_.get());
    fail(ErrorCode::bad_input, "cannot unpack {}: {}; get a whole copy, or unpack it first", name_,
         reason != nullptr ? reason : "it is damaged or cut short");
  }

  std::string name_;
  std::string member_name_;
  Source source_;
  const File* seekable_;
  bool started_ = false;
  std::exception_ptr failure_;
  std::unique_ptr<char[]> buffer_ = std::make_unique_for_overwrite<char[]>(kUnpackBytes);
  std::unique_ptr<archive, int (*)(archive*)> handle_{archive_read_new(), archive_read_free};
};

Unpacker::Unpacker(std::span<const ListedFile> files, std::stop_token stop)
    : files_(files), stop_(std::move(stop)), bytes_total_(total_size(files)) {}

Unpacker::~Unpacker() = default;

bool Unpacker::next() {
  while (!layers_.empty() || opened_ < files_.size()) {
    if (layers_.empty()) open_next_file();
    switch (layers_.back()->next()) {
      case Layer::Entry::input:
        name_ = layers_.back()->name();
        return true;
      case Layer::Entry::member:
        open_member();
        break;
      case Layer::Entry::end:
        layers_.pop_back();
        break;
    }
  }
  return false;
}

std::size_t Unpacker::read(std::span<char> buffer) { return layers_.back()->read(buffer); }

Progress Unpacker::progress() const {
  const bool ended = bytes_total_ > 0 && layers_.empty() && opened_ == files_.size();
  const std::uint64_t done = ended ? bytes_total_ : bytes_before_ + (file_ ? file_->done() : 0);
  return {"reading", "bytes", done, bytes_total_};
}

void Unpacker::open_next_file() {
  if (file_) bytes_before_ += std::max(file_->done(), files_[opened_ - 1].size);
  const ListedFile& listed = files_[opened_++];
  file_ = std::make_unique<File>(listed, stop_);
  layers_.push_back(std::make_unique<Layer>(file_->name(),
                                            std::bind_front(&File::read, file_.get()),
                                            listed.is_stream ? nullptr : file_.get()));
}

void Unpacker::open_member() {
  Layer& outer = *layers_.back();
  const std::string name = outer.name() + "/" + outer.member_name();
  if (layers_.size() > kMaxArchiveDepth) {
    fail(ErrorCode::bad_input, "{} lies within more than {} archives; unpack it first", name,
         kMaxArchiveDepth);
  }
  layers_.push_back(std::make_unique<Layer>(name, std::bind_front(&Layer::read, &outer), nullptr));
}

}  // namespace sheaf::text
