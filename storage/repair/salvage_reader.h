#pragma once

#include <map>
#include <mutex>

#include "storage/rocks/database.h"

namespace rocksdb {
class SstFileReader;
}

namespace sheaf::storage {

// Reads what is left of a damaged store, file by file, so that it needs neither the stamp nor
// RocksDB's list of files. A key never gets a second value, so any copy of a page is the page.
class SalvageReader final : public PageReader {
 public:
  // Replays the logs in the new folder `scratch`.
  SalvageReader(const Folder& folder, const Folder& scratch);
  ~SalvageReader() override;

  std::vector<CommitRecord> commit_records() const override;

 private:
  std::optional<std::string> find(const RunPlace& run, std::uint32_t page) const override;
  void open_table(const std::filesystem::path& file);

  Database logs_;
  std::vector<std::unique_ptr<rocksdb::SstFileReader>> tables_;
  mutable std::mutex mutex_;
  mutable std::map<std::uint64_t, std::size_t> table_of_run_;  // Where to look first.
};

}  // namespace sheaf::storage
