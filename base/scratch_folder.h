#pragma once

#include <filesystem>

namespace sheaf {

// A new hidden folder that only its owner can enter, removed with its content at the end of the
// scope. To publish a result whole, build it in one beside its target and rename it out.
class ScratchFolder {
 public:
  // Throws ErrorCode::io or disk_full.
  explicit ScratchFolder(const std::filesystem::path& parent);
  ScratchFolder(const ScratchFolder&) = delete;
  ScratchFolder& operator=(const ScratchFolder&) = delete;
  ~ScratchFolder();

  // Absolute, since the process may change its directory.
  const std::filesystem::path& path() const { return path_; }

 private:
  std::filesystem::path path_;
};

}  // namespace sheaf
