#pragma once

#include <shared_mutex>

#include "storage/runs/page_reader.h"

namespace rocksdb {
class ColumnFamilyHandle;
class DB;
class Env;
class WriteBatch;
}  // namespace rocksdb

namespace sheaf::storage {

class FailStopFileSystem;
class RunFile;

// The RocksDB instance of a store, in terms of runs and commit records. One thread writes.
class Database final : public PageReader {
 public:
  enum class Mode : std::uint8_t {
    follow,   // Reads beside a writer. It holds every file open, so what it sees never changes.
    inspect,  // Reads while nobody writes.
    salvage,  // The same, skipping what is damaged in the log.
    write,
  };

  explicit Database(Folder folder);
  ~Database() override;

  // Closes first. Other threads may go on reading.
  void open(Mode mode);
  void close();

  std::vector<CommitRecord> commit_records() const override;
  // What is stored, whether a commit record lists it or not.
  std::vector<RunPlace> stored_runs() const;
  // Throws ErrorCode::damaged if a run lacks a page, as it can that lies in several files.
  void require_all_pages(const CommitRecord& record) const;
  std::filesystem::path file_of(const RunPlace& run) const override;
  std::optional<std::string> find(const RunPlace& run, std::uint32_t page) const override;

  rocksdb::Env* env() const;
  // For a write through `env`, which may have failed without saying so.
  void check_written(const rocksdb::Status& status) const { check(status, "write"); }
  // Whether it must be opened again before it can write.
  bool has_failed() const;

  // One write batch, with the pages that the run has so far ended in. Unless it is synced, the next
  // commit record makes it durable.
  void write_last_pages(const RunPlace& run, std::span<const std::string> pages, bool sync);
  // These two are durable when they return. The second returns its size.
  void ingest(std::span<const std::unique_ptr<RunFile>> files);
  std::size_t write_commit(const CommitRecord& record);

  void remove(std::span<const std::uint64_t> generations, std::span<const RunPlace> runs);
  // Every open replays the log, so this moves a long one into tables.
  void shorten_log();

 private:
  void check(const rocksdb::Status& status, std::string_view action) const;
  void close_locked();
  void write(rocksdb::WriteBatch& batch, bool sync);
  // The last page of a filed run, and every page of a logged one.
  void visit_stored_pages(const std::function<void(const RunPlace&)>& visit) const;
  rocksdb::DB& db() const;
  rocksdb::ColumnFamilyHandle* handle(Family family) const;

  const pid_t owner_;
  const std::shared_ptr<FailStopFileSystem> files_;
  const std::unique_ptr<rocksdb::Env> env_;
  mutable std::shared_mutex opening_;
  std::unique_ptr<rocksdb::DB> db_;
  std::vector<rocksdb::ColumnFamilyHandle*> families_;
  std::uint64_t logged_bytes_ = 0;  // Since the log was last shortened.
};

}  // namespace sheaf::storage
