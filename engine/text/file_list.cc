#include "engine/text/file_list.h"

#include <unistd.h>

#include <algorithm>

#include "base/fail.h"
#include "sheaf/maintenance.h"

namespace sheaf::text {
namespace {

namespace fs = std::filesystem;

[[noreturn]] void fail_to_list(const fs::path& path, std::error_code error) {
  const bool missing = error == std::errc::no_such_file_or_directory;
  fail(missing ? ErrorCode::not_found : ErrorCode::io, "cannot read {}: {}; check its {}",
       path.string(), error.message(), missing ? "name" : "path and permissions");
}

// `relative` is the path within the folder that was named, and empty for what was named itself.
void add_path(const fs::path& path, const fs::path& relative, const FileChoice& choice,
              FileList& list) {
  std::error_code unreadable;
  const fs::file_status status = fs::status(path, unreadable);
  const bool is_folder = fs::is_directory(status);
  const std::optional<FileChoice> members =
      choice.within(relative.empty() ? path.filename() : relative);
  if (!relative.empty() && (is_folder ? choice.excludes(relative) : !members)) return;
  if (access(path.c_str(), R_OK) != 0) fail_to_list(path, {errno, std::generic_category()});
  if (!is_folder) {
    const bool regular = fs::is_regular_file(status);
    list.files.push_back(
        {path, regular ? fs::file_size(path) : 0, !regular, "", members.value_or(choice)});
    return;
  }
  Paths children(fs::directory_iterator(path), {});
  std::ranges::sort(children, {}, &fs::path::native);
  for (const fs::path& child : children) {
    if (is_hidden(child.filename())) {
      list.hidden.push_back(child);
    } else if (access(child.c_str(), R_OK) != 0 || !is_store(child)) {
      add_path(child, relative / child.filename(), choice, list);
    }
  }
}

}  // namespace

FileList list_files(const Paths& paths, const FileChoice& choice) try {
  FileList list;
  for (const fs::path& path : paths) {
    const std::size_t before = list.files.size();
    if (path == kStandardInput) {
      list.files.push_back({path, 0, true, "", choice});
    } else {
      add_path(path, "", choice.under(path), list);
    }
    if (list.files.size() == before) {
      fail(ErrorCode::not_found, "the folder {} holds no files to read; check its name{}",
           path.string(), choice.is_all() ? "" : " and the globs");
    }
  }
  return list;
} catch (const fs::filesystem_error& error) {
  fail_to_list(error.path1(), error.code());
}

std::uint64_t total_size(std::span<const ListedFile> files) {
  if (std::ranges::any_of(files, &ListedFile::is_stream)) return 0;
  std::uint64_t total = 0;
  for (const ListedFile& file : files) total += file.size;
  return total;
}

bool is_hidden(const fs::path& relative) {
  return std::any_of(relative.begin(), relative.end(), [](const fs::path& part) {
    return part.native().starts_with('.') && part != "." && part != "..";
  });
}

}  // namespace sheaf::text
