#include "formats/writing/output.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>

#include "base/rejection.h"
#include "sheaf/formats.h"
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

// Gives `staged` the mode, owner and group of the file or folder that it is to replace.
void keep_access(const fs::path& old, const fs::path& staged) {
  struct stat status {};
  if (stat(old.c_str(), &status) != 0) return;
  if (S_ISDIR(status.st_mode)) {
    for (const fs::path& file : fs::directory_iterator(old))
      keep_access(file, staged / file.filename());
  }
  // What the old group was allowed must not pass to another one.
  const bool same_group = chown(staged.c_str(), status.st_uid, status.st_gid) == 0 ||
                          chown(staged.c_str(), uid_t(-1), status.st_gid) == 0;
  fs::permissions(
      staged, fs::perms(status.st_mode) &
                  (same_group ? fs::perms::mask : fs::perms::owner_all | fs::perms::others_all));
}

void rename_all_or_none(std::span<const std::pair<fs::path, fs::path>> moves) {
  if (moves.empty()) return;
  const auto& [from, to] = moves.front();
  fs::rename(from, to);
  try {
    rename_all_or_none(moves.subspan(1));
  } catch (const fs::filesystem_error&) {
    std::error_code error;
    fs::rename(to, from, error);
    if (!error) throw;
    fail(ErrorCode::io, "cannot move {} back to {}: {}; move it by hand", to.string(),
         from.string(), error.message());
  }
}

}  // namespace

StagedOutput::StagedOutput(const fs::path& target)
    : target_(outside_any_store(target)), scratch_(target_.parent_path()) {}

void StagedOutput::publish() {
  const fs::path parent = target_.parent_path();
  const std::vector<fs::path> staged(fs::directory_iterator(scratch_.path()), {});
  for (const fs::path& path : staged) check_replaceable(path, parent / path.filename());
  for (const auto& entry : fs::recursive_directory_iterator(scratch_.path())) sync_to_disk(entry);
  for (const fs::path& path : staged) keep_access(parent / path.filename(), path);

  // One file replaces another in one step. A folder or several files cannot, so the old ones step
  // aside first, to names outside the scratch folder, and come back if a step fails.
  std::vector<std::pair<fs::path, fs::path>> moves;
  Paths retired;
  for (const fs::path& path : staged) {
    const fs::path target = parent / path.filename();
    if (fs::exists(target) && (staged.size() > 1 || fs::is_directory(target))) {
      retired.emplace_back(fmt::format("{}.old{}", scratch_.path().string(), retired.size()));
      moves.emplace_back(target, retired.back());
    }
    moves.emplace_back(path, target);
  }
  rename_all_or_none(moves);
  sync_to_disk(parent);
  for (const fs::path& path : retired) fs::remove_all(path);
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

void publish_output(const fs::path& file, const std::function<void(const fs::path&)>& write) try {
  if (is_special_file(file)) return write(file);
  StagedOutput staging(file);
  write(staging.path());
  staging.publish();
} catch (const fs::filesystem_error& error) {
  errno = error.code().value();
  fail_to_write(file.string());
}

void publish_file(const fs::path& file, std::string_view text) {
  publish_output(file, [&](const fs::path& place) { write_file(place, text); });
}

}  // namespace sheaf::formats
