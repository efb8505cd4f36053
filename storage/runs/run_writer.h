#pragma once

#include <functional>

#include "storage/rocks/run_file.h"

namespace sheaf::storage {

// How a run reaches RocksDB.
enum class Route : bool {
  log,            // In write batches. For changes.
  file_if_large,  // As a table file, if it outgrows one batch. For first loads and folds.
};

// Sends the pages of one run to RocksDB, and holds only a bounded number of them.
class RunSink {
 public:
  RunSink(Database& database, std::uint64_t id, Collection collection, Route route);

  const RunPlace& place() const { return run_; }
  std::uint64_t bytes() const { return bytes_; }

  void add(std::string page);
  // Returns the file, if there is one, for the caller to ingest.
  std::unique_ptr<RunFile> finish();

 private:
  void send(bool last);

  Database& database_;
  RunPlace run_;
  Route route_;
  std::uint64_t bytes_ = 0;
  std::uint64_t sent_bytes_ = 0;
  std::vector<std::string> waiting_;
  std::unique_ptr<RunFile> file_;
};

// Makes one run. Records or entries are cut into pages, and each 256 pages of one height get an
// index page above them as soon as they are complete. So the tree grows from the bottom in one
// pass, an index page follows what it lists, and the root comes last.
class RunWriter {
 public:
  // A list's run starts at the index `first`.
  RunWriter(Database& database, std::uint64_t id, Collection collection, Route route, Key first);

  // The lowest key that may follow.
  Key next_key() const { return next_key_; }
  std::uint64_t bytes() const { return sink_.bytes(); }

  void put(Batch records);
  void append(std::string_view entry);
  // Appends so many entries on all cores. `push` adds the one with an index to a page.
  void append(std::size_t count, const std::function<void(std::size_t, Entries&)>& push);

  // Empty if nothing was written. A file joins `files`.
  std::optional<Run> finish(std::vector<std::unique_ptr<RunFile>>& files);

 private:
  void write_records(const Batch& records);
  void write_entries();
  void write_index(std::size_t height);
  void add(std::string page, PageRef ref);

  RunSink sink_;
  Collection collection_;
  Key next_key_;
  std::uint64_t erased_ = 0;
  Records records_;  // Less than a page, as are the entries.
  Entries entries_;
  std::vector<std::vector<PageRef>> unindexed_;  // By height.
};

}  // namespace sheaf::storage
