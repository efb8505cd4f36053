#include "cli/whole_file.h"

#include <fmt/core.h>
#include <unistd.h>

#include <fstream>

#include "sheaf/maintenance.h"

namespace sheaf::cli {
namespace {

namespace fs = std::filesystem;

std::error_code write_bytes(const fs::path& path, std::string_view bytes) {
  std::ofstream file(path, std::ios::binary);
  file << bytes;
  file.close();
  return {file ? 0 : errno, std::generic_category()};
}

// With links followed, so that the file behind one is replaced, and not the link.
fs::path real_place(const fs::path& path) {
  std::error_code error;
  const fs::path place = fs::weakly_canonical(fs::absolute(path), error);
  return error ? path : place;
}

}  // namespace

void refuse_place_in_store(const fs::path& path) {
  for (fs::path place = real_place(path); place.has_relative_path(); place = place.parent_path()) {
    if (access(place.c_str(), R_OK) != 0 || !is_store(place)) continue;
    throw Error(ErrorCode::conflict,
                fmt::format("cannot write {} in the store {}; choose another place", path.string(),
                            place.string()));
  }
}

void write_whole_file(const fs::path& path, std::string_view bytes) {
  std::error_code error;
  if (fs::is_other(path, error)) {
    error = write_bytes(path, bytes);
  } else {
    const fs::path place = real_place(path);
    const fs::path partial = fs::path(place) += fmt::format(".{}.partial", getpid());
    error = write_bytes(partial, bytes);
    if (!error) fs::rename(partial, place, error);
    if (error) unlink(partial.c_str());
  }
  if (!error) return;
  throw Error(ErrorCode::io, fmt::format("cannot write {}: {}; choose another place", path.string(),
                                         error.message()));
}

}  // namespace sheaf::cli
