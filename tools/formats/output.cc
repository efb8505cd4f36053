#include "formats/output.h"

#include <fcntl.h>
#include <unistd.h>

#include <cerrno>
#include <cstdlib>

#include "formats/fail.h"
#include "sheaf/maintenance.h"

namespace sheaf::formats {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t kSyncBytes = 32 << 20;

[[noreturn]] void fail_to_write(std::string_view name) {
  const int cause = errno == 0 ? EIO : errno;
  const bool full = cause == ENOSPC || cause == EDQUOT;
  fail(full ? ErrorCode::disk_full : ErrorCode::io, "cannot write {}: {}; {}", name,
       std::generic_category().message(cause), full ? "free some space" : "choose another place");
}

void sync_to_disk(const fs::path& path) {
  const int descriptor = open(path.c_str(), O_RDONLY | O_CLOEXEC);
  if (descriptor < 0) fail_to_write(path.string());
  const bool synced = fsync(descriptor) == 0 || errno == EINVAL;  // Not all folders can be synced.
  close(descriptor);
  if (!synced) fail_to_write(path.string());
}

fs::path outside_any_store(const fs::path& target) {
  fs::path resolved = fs::weakly_canonical(fs::absolute(target));
  if (!resolved.has_filename()) resolved = resolved.parent_path();
  for (fs::path folder = resolved; folder.has_relative_path(); folder = folder.parent_path()) {
    if (is_store(folder)) {
      fail(ErrorCode::conflict,
           "{} is a store, and nothing is written over or into one; choose another place",
           folder.string());
    }
  }
  return resolved;
}

// A folder may take the place of an empty one, or of an earlier dictionary: one that holds only
// names that are about to be written again.
void check_replaceable(const fs::path& staged, const fs::path& target) {
  if (!fs::exists(target)) return;
  bool replaceable = fs::is_directory(staged) == fs::is_directory(target);
  if (replaceable && fs::is_directory(target)) {
    for (const auto& entry : fs::directory_iterator(target)) {
      replaceable &= entry.is_regular_file() && fs::exists(staged / entry.path().filename());
    }
  }
  if (!replaceable) {
    fail(ErrorCode::conflict, "{} holds something else; remove it or choose another place",
         target.string());
  }
}

}  // namespace

ScratchFolder::ScratchFolder(const fs::path& parent) {
  std::string name = parent / ".sheaf-XXXXXX";
  if (mkdtemp(name.data()) == nullptr) fail_to_write("in " + parent.string());
  path_ = name;
}

ScratchFolder::~ScratchFolder() {
  std::error_code ignored;
  fs::remove_all(path_, ignored);
}

Staging::Staging(const fs::path& target)
    : target_(outside_any_store(target)), scratch_(target_.parent_path()) {}

void Staging::publish() {
  const fs::path parent = target_.parent_path();
  const std::vector<fs::path> staged(fs::directory_iterator(scratch_.path()), {});
  for (const fs::path& path : staged) check_replaceable(path, parent / path.filename());
  for (const auto& entry : fs::recursive_directory_iterator(scratch_.path())) sync_to_disk(entry);

  for (const fs::path& path : staged) {
    const fs::path target = parent / path.filename();
    if (fs::is_directory(target)) fs::rename(target, fs::path(path) += ".old");
    fs::rename(path, target);
  }
  sync_to_disk(parent);
}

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

bool is_standard_output(const fs::path& path) {
  return path.empty() || path == "-" || path == "/dev/stdout";
}

bool is_special_file(const fs::path& path) {
  return fs::is_other(path) || path.parent_path() == "/dev/fd";
}

void write_file(const fs::path& file, std::string_view text) {
  Output out(file);
  out << text;
  out.finish();
}

void publish_file(const fs::path& file, std::string_view text) try {
  if (is_special_file(file)) return write_file(file, text);
  Staging staging(file);
  write_file(staging.path(), text);
  staging.publish();
} catch (const fs::filesystem_error& error) {
  errno = error.code().value();
  fail_to_write(file.string());
}

}  // namespace sheaf::formats
