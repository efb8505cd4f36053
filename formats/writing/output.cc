#include "formats/writing/output.h"

#include <fcntl.h>
#include <unistd.h>

#include <cerrno>

#include "base/descriptor.h"
#include "base/rejection.h"
#include "sheaf/formats.h"

namespace sheaf::formats {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t kSyncBytes = 32 << 20;

}  // namespace

Output::Output(std::ostream& stream) : name_("the output"), stream_(stream) {}

Output::Output(const fs::path& file)
    : name_(file.filename()),
      file_(file, std::ios::binary),
      stream_(file_),
      path_(is_special_file(file) ? fs::path() : file) {
  check();
}

void Output::finish() {
  write_buffer();
  stream_.flush();
  check();
  if (syncing_.valid()) syncing_.get();
}

void Output::write_buffer() {
  stream_.write(buffer_.data(), static_cast<std::streamsize>(buffer_.size()));
  unsynced_bytes_ += buffer_.size();
  buffer_.clear();
  check();
  if (!path_.empty() && unsynced_bytes_ >= kSyncBytes) sync_ahead();
}

// The disk works while more text is made, so that the last sync finds little to do.
void Output::sync_ahead() {
  if (syncing_.valid()) {
    if (syncing_.wait_for(std::chrono::seconds(0)) != std::future_status::ready) return;
    syncing_.get();
  }
  syncing_ = std::async(std::launch::async, sync_to_disk, path_);
  unsynced_bytes_ = 0;
}

void Output::check() const {
  if (!stream_) fail_to_write(name_);
}

bool is_standard_output(const fs::path& output) {
  return output.empty() || output == "-" || output == "/dev/stdout";
}

bool is_special_file(const fs::path& path) {
  return fs::is_other(path) || path.parent_path() == "/dev/fd";
}

void write_file(const fs::path& file, std::string_view text) {
  Output out(file);
  out << text;
  out.finish();
}

void fail_to_write(std::string_view name) {
  const int cause = errno == 0 ? EIO : errno;
  const bool full = cause == ENOSPC || cause == EDQUOT;
  fail(full ? ErrorCode::disk_full : ErrorCode::io, "cannot write {}: {}; {}", name,
       std::generic_category().message(cause), full ? "free some space" : "choose another place");
}

void sync_to_disk(const fs::path& path) {
  const Descriptor file(path, O_RDONLY);
  // Not all folders can be synced.
  if (file.get() < 0 || (fsync(file.get()) != 0 && errno != EINVAL)) fail_to_write(path.string());
}

}  // namespace sheaf::formats
