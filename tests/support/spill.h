#pragma once

#include <filesystem>
#include <fstream>

namespace sheaf::test {

// A path to the nameless spill file that this process has open in `folder`; empty if it has none.
inline std::filesystem::path spill_file_in(const std::filesystem::path& folder) {
  for (const auto& open : std::filesystem::directory_iterator("/proc/self/fd")) {
    std::error_code closed;
    const std::string target = std::filesystem::read_symlink(open, closed);
    for (const char* start : {"#", "spill-"}) {
      if (target.starts_with((std::filesystem::canonical(folder) / start).string())) return open;
    }
  }
  return {};
}

inline void flip_bit_in_place(const std::filesystem::path& file, std::size_t offset) {
  std::fstream bytes(file, std::ios::in | std::ios::out | std::ios::binary);
  const int byte = bytes.seekg(std::streamoff(offset)).get();
  bytes.seekp(std::streamoff(offset)).put(static_cast<char>(byte ^ 1));
}

}  // namespace sheaf::test
