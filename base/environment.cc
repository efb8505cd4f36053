#include "base/environment.h"

#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <fstream>
#include <string>

namespace sheaf {

std::optional<std::filesystem::path> folder_named_by(const char* variable) {
  const char* value = std::getenv(variable);
  if (value == nullptr || *value != '/') return std::nullopt;
  return value;
}

std::filesystem::path temporary_folder() { return folder_named_by("TMPDIR").value_or("/tmp"); }

// A line of /proc/self/cgroup is ID:CONTROLLERS:PATH, and version 2 names no controllers. A
// container may see its own group at the top of the mount and none of PATH, which the walk upwards
// covers too.
std::optional<std::uint64_t> container_memory_limit(const std::filesystem::path& root) {
  std::optional<std::uint64_t> lowest;
  std::ifstream lines(root / "proc/self/cgroup");
  for (std::string id, controllers, path; std::getline(lines, id, ':') &&
                                          std::getline(lines, controllers, ':') &&
                                          std::getline(lines, path);) {
    if (!controllers.empty() && controllers != "memory") continue;
    const char* file = controllers.empty() ? "memory.max" : "memory.limit_in_bytes";
    for (auto group = std::filesystem::path(path).relative_path();; group = group.parent_path()) {
      std::uint64_t limit = 0;  // "max" is no number, and no limit.
      if (std::ifstream(root / "sys/fs/cgroup" / controllers / group / file) >> limit) {
        lowest = std::min(limit, lowest.value_or(limit));
      }
      if (group.empty()) break;
    }
  }
  return lowest;
}

std::uint64_t host_memory() {
  const std::uint64_t installed = sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE);
  return std::min(installed, container_memory_limit().value_or(installed));
}

}  // namespace sheaf
