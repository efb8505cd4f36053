#include "engine/text/file_choice.h"

#include <fnmatch.h>

#include <algorithm>
#include <array>
#include <filesystem>

#include "base/scan.h"

namespace sheaf::text {
namespace {

constexpr std::array kCompressedEndings = {".gz",  ".bz2",  ".xz",  ".lzma", ".lz",
                                           ".zst", ".zstd", ".lz4", ".z"};
constexpr std::array kArchiveEndings = {".tar", ".tgz", ".tbz2", ".txz", ".zip", ".7z"};

std::filesystem::path uncompressed(std::filesystem::path path) {
  while (std::ranges::count(kCompressedEndings, ascii_lower(path.extension().native())) > 0) {
    path.replace_extension();
  }
  return path;
}

bool matches(std::string glob, const std::string& path) {
  if (glob.ends_with('/')) glob.pop_back();
  for (const std::string& name : {path, uncompressed(path).string()}) {
    std::size_t start = 0;
    do {
      if (fnmatch(glob.c_str(), &name[start], FNM_PATHNAME | FNM_LEADING_DIR) == 0) return true;
    } while ((start = name.find('/', start) + 1) != 0);
  }
  return false;
}

bool any_matches(const std::vector<std::string>& globs, const std::string& path) {
  return std::ranges::any_of(globs, [&](const std::string& glob) { return matches(glob, path); });
}

}  // namespace

bool FileChoice::excludes(const std::string& path) const { return any_matches(exclude, path); }

FileChoice FileChoice::under(const std::string& root) const {
  const std::string prefix = std::filesystem::path(root + "/").lexically_normal();
  FileChoice choice = *this;
  for (std::vector<std::string>* globs : {&choice.include, &choice.exclude}) {
    for (std::string& glob : *globs) {
      glob = std::filesystem::path(glob).lexically_normal();
      if (glob.starts_with(prefix)) glob = glob == prefix ? "*" : glob.substr(prefix.size());
    }
  }
  return choice;
}

std::optional<FileChoice> FileChoice::within(const std::string& path) const {
  if (excludes(path)) return std::nullopt;
  if (include.empty() || any_matches(include, path)) return FileChoice{{}, exclude};
  if (std::ranges::count(kArchiveEndings, extension_of(path)) > 0) return *this;
  return std::nullopt;
}

std::string extension_of(const std::string& name) {
  return ascii_lower(uncompressed(name).extension().native());
}

}  // namespace sheaf::text
