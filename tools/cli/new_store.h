#pragma once

#include <filesystem>
#include <vector>

namespace sheaf::cli {

// Notes what creating a store would add to the disk, so that a command that fails can take it back.
class NewStore {
 public:
  explicit NewStore(const std::filesystem::path& store);

  // Does nothing if the store was there before.
  void take_back() const;

 private:
  std::filesystem::path store_;
  bool is_new_;
  std::vector<std::filesystem::path> missing_folders_;  // The deepest first.
};

}  // namespace sheaf::cli
