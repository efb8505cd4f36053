#pragma once

#include <future>

#include "storage/rocks/database.h"

namespace rocksdb {
class SstFileWriter;
}

namespace sheaf::storage {

// The table file of one run, until RocksDB ingests it. That skips the log and the memtable. Pages
// are written in the background, while the next ones are encoded.
class RunFile {
 public:
  RunFile(const Database& database, const RunPlace& run);
  RunFile(const RunFile&) = delete;
  RunFile& operator=(const RunFile&) = delete;
  ~RunFile();

  // Removes the files that an earlier writer did not get to ingest.
  static void remove_leftovers(const Folder& folder);

  const RunPlace& place() const { return run_; }

  // The call with the last pages also syncs the file.
  void append(std::vector<std::string> pages, bool last);

  // Instead of appending, these take the file of the same run in another store: as a hard link, or
  // as a copy, which is a reflink where the file system has those. False where they cannot.
  bool link_from(const std::filesystem::path& original);
  bool clone_from(const std::filesystem::path& original);

  // Waits for the writes, and returns the path.
  const std::string& finished();

 private:
  void write(std::span<const std::string> pages, bool last);

  const Database& database_;
  const RunPlace run_;
  const std::string path_;
  std::uint32_t written_ = 0;
  std::unique_ptr<rocksdb::SstFileWriter> table_;
  std::future<void> writing_;
};

}  // namespace sheaf::storage
