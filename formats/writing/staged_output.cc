#include "formats/writing/staged_output.h"

#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>

#include "base/fail.h"
#include "base/scratch_folder.h"
#include "formats/writing/output.h"
#include "sheaf/formats.h"
#include "sheaf/maintenance.h"

namespace sheaf::formats {
namespace {

namespace fs = std::filesystem;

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

void move_out(const fs::path& scratch) {
  const fs::path parent = scratch.parent_path();
  const std::vector<fs::path> staged(fs::directory_iterator(scratch), {});
  for (const fs::path& path : staged) check_replaceable(path, parent / path.filename());
  for (const auto& entry : fs::recursive_directory_iterator(scratch)) sync_to_disk(entry);
  for (const fs::path& path : staged) keep_access(parent / path.filename(), path);

  // One file replaces another in one step. A folder or several files cannot, so the old ones step
  // aside first, to names outside the scratch folder, and come back if a step fails.
  std::vector<std::pair<fs::path, fs::path>> moves;
  Paths retired;
  for (const fs::path& path : staged) {
    const fs::path target = parent / path.filename();
    if (fs::exists(target) && (staged.size() > 1 || fs::is_directory(target))) {
      retired.emplace_back(fmt::format("{}.old{}", scratch.string(), retired.size()));
      moves.emplace_back(target, retired.back());
    }
    moves.emplace_back(path, target);
  }
  rename_all_or_none(moves);
  sync_to_disk(parent);
  for (const fs::path& path : retired) fs::remove_all(path);
}

}  // namespace

void publish_output(const fs::path& file, const std::function<void(const fs::path&)>& write) try {
  if (is_special_file(file)) return write(file);
  const fs::path target = outside_any_store(file);
  const ScratchFolder scratch(target.parent_path());
  write(scratch.path() / target.filename());
  move_out(scratch.path());
} catch (const fs::filesystem_error& error) {
  errno = error.code().value();
  fail_to_write(file.string());
}

void publish_file(const fs::path& file, std::string_view text) {
  publish_output(file, [&](const fs::path& place) { write_file(place, text); });
}

}  // namespace sheaf::formats
