#pragma once

#include "storage/run_file.h"

namespace sheaf::storage {

// Sends the pages of one run to RocksDB: a small run as one write batch, a large one as a file.
class RunSink {
 public:
  // Above this size, a file costs less than writing twice, to the log and then to a table.
  static constexpr std::size_t kMostLoggedBytes = 256 << 10;

  RunSink(Database& database, std::uint64_t id, Shelf shelf)
      : database_(database), run_{id, kShelves[shelf].family} {}

  const RunPlace& place() const { return run_; }
  std::uint64_t bytes() const { return bytes_; }

  void add(std::string page);
  // Returns the file, if there is one, for the caller to ingest.
  std::unique_ptr<RunFile> finish();

 private:
  void send_to_file(bool last);

  Database& database_;
  RunPlace run_;
  std::uint64_t bytes_ = 0;
  std::uint64_t sent_bytes_ = 0;
  std::vector<std::string> waiting_;
  std::unique_ptr<RunFile> file_;
};

// Makes one run: cuts records or entries into pages, and builds the tree of index pages over them.
class RunWriter {
 public:
  // A list's run starts at the index `first`.
  RunWriter(Database& database, std::uint64_t id, Shelf shelf, Key first = 0);

  // The lowest key that may follow.
  Key next_key() const { return next_key_; }
  std::uint64_t bytes() const { return sink_.bytes(); }

  void put(Batch records);
  void append(std::string_view entry);

  // Empty if nothing was written. A file joins `files`.
  std::optional<Run> finish(std::vector<std::unique_ptr<RunFile>>& files);

 private:
  void write_records(const Batch& records);
  void write_entries();
  void write_index(std::size_t height);
  void add(std::string page, PageRef ref);

  RunSink sink_;
  Shelf shelf_;
  Key next_key_;
  std::uint64_t erased_ = 0;
  Records records_;  // Less than a page, as are the entries.
  Entries entries_;
  std::vector<std::vector<PageRef>> unindexed_;  // By height.
};

}  // namespace sheaf::storage
