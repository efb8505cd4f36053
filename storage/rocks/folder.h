// The folder of a store: the stamp, and beside it RocksDB's own folder.
//
// A path can come to name another folder at any moment, and RocksDB makes and deletes files by path
// from its own threads. So a writer pins the folder: it holds it open, and all of its paths lead
// through that descriptor, as /proc/self/fd/N/NAME. They reach that folder or nothing.
#pragma once

#include <sys/types.h>

#include <filesystem>
#include <map>
#include <memory>
#include <string>

#include "base/descriptor.h"
#include "storage/runs/run.h"

namespace rocksdb {
class FileSystem;
class Status;
}  // namespace rocksdb

namespace sheaf::storage {

// What RocksDB cannot vouch for itself: it opens at an older state when its log is cut.
struct Stamp {
  std::string identity{};
  std::uint64_t generation = 0;  // The last one acknowledged.
  std::uint32_t format = kFormatVersion;

  static Stamp fresh();
  static Stamp of(const CommitRecord& record);
};

class Folder {
 public:
  enum class Content : std::uint8_t { missing, empty, store, other };

  // A null file system is the real one.
  explicit Folder(const std::filesystem::path& path,
                  std::shared_ptr<rocksdb::FileSystem> file_system = {});

  Folder pinned() const;
  // Throws ErrorCode::io if its path no longer leads to a folder that is pinned.
  void require_in_place() const;

  const std::filesystem::path& path() const { return path_; }
  // The paths for I/O.
  std::filesystem::path root() const;
  std::filesystem::path database() const;
  const std::shared_ptr<rocksdb::FileSystem>& file_system() const { return file_system_; }

  Content content() const;
  // Throws ErrorCode::not_found or not_a_store.
  void require_store() const;

  // These are durable when they return.
  void create() const;
  void create_database() const;  // In a pinned folder.
  void write_stamp(const Stamp& stamp) const;
  void rename_to(const Folder& target) const;

  Stamp read_stamp() const;
  // As far as it can. The folder itself stays.
  void remove_store() const;

  // The names and sizes of RocksDB's files, as far as they can be listed.
  std::map<std::string, std::uint64_t> database_files() const;

  // Throws the Error that fits a failed status. `action` is a verb, such as "read".
  void check(const rocksdb::Status& status, std::string_view action) const;
  [[noreturn]] void fail_damaged(std::string_view what) const;

 private:
  struct Pins;

  void pin_database() const;
  void create_with_parents(const std::filesystem::path& folder) const;
  void sync(const std::filesystem::path& folder) const;

  std::string name_;            // As the caller spelled it.
  std::filesystem::path path_;  // Absolute, since the process may change its directory.
  std::shared_ptr<rocksdb::FileSystem> file_system_;
  std::shared_ptr<Pins> pins_;  // Shared by the copies of a pinned folder.
};

// Keeps other writers out, in this process too. Throws ErrorCode::locked.
class WriterLock {
 public:
  explicit WriterLock(const Folder& folder);
  WriterLock(const WriterLock&) = delete;
  WriterLock& operator=(const WriterLock&) = delete;
  ~WriterLock();

 private:
  Descriptor descriptor_;
  pid_t owner_;
};

}  // namespace sheaf::storage
