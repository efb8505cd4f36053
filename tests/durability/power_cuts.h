// What a disk would hold if the power were cut at each point of a run. Killing a process cannot
// show that, since the page cache survives it.
#pragma once

#include <map>
#include <mutex>
#include <random>
#include <string>
#include <vector>

#include "tests/durability/watched_file_system.h"

namespace sheaf::test {

class PowerCuts {
 public:
  // Watches what happens under `root`, which is empty.
  explicit PowerCuts(const std::filesystem::path& root) : root_(canonical(root)) {}

  // Must not outlive this.
  std::shared_ptr<rocksdb::FileSystem> file_system();

  // From now on, a cut must keep this much.
  void acknowledge(std::size_t progress);

  std::size_t size() const { return cuts_.size(); }

  // Makes `folder` what the root is after a cut, and returns what had been acknowledged.
  std::size_t replay(std::size_t cut, const std::filesystem::path& folder) const;

 private:
  struct File {
    std::string bytes{};  // They only grow.
    std::size_t synced = 0;
  };

  // Null is a folder.
  using Names = std::map<std::filesystem::path, std::shared_ptr<File>>;

  struct Cut {
    std::map<std::filesystem::path, std::pair<std::shared_ptr<File>, std::size_t>> kept{};
    std::size_t acknowledged = 0;

    bool operator==(const Cut&) const = default;
  };

  void apply(const FileOperation& operation);
  void cut_synced();
  void cut_torn();

  std::filesystem::path root_;
  std::mutex mutex_;
  Names names_;
  Names synced_names_;
  std::size_t acknowledged_ = 0;
  std::mt19937_64 random_{1};
  Cut last_synced_;
  std::vector<Cut> cuts_;
};

}  // namespace sheaf::test
