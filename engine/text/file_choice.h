#pragma once

#include <optional>
#include <string>
#include <vector>

namespace sheaf::text {

// Which files of a folder or an archive are read. A glob matches a file's name, or any run of the
// names in its path, with or without the ending of a compressed file.
struct FileChoice {
  std::vector<std::string> include{};  // Empty: all.
  std::vector<std::string> exclude{};

  bool is_all() const { return include.empty() && exclude.empty(); }
  bool excludes(const std::string& path) const;

  // For the files under `root`, which a glob may begin with.
  FileChoice under(const std::string& root) const;

  // Empty if the file is left out. Otherwise the choice among its members: an archive that
  // `include` does not match is searched as a folder is.
  std::optional<FileChoice> within(const std::string& path) const;
};

// In lower case, and under any compression: that of `A.JSONL.gz` is `.jsonl`.
std::string extension_of(const std::string& name);

}  // namespace sheaf::text
