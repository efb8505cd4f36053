#pragma once

#include <rocksdb/file_system.h>

#include <mutex>

namespace sheaf::storage {

// A file system that turns the first failed write into a crash: from then on nothing on disk
// changes, and RocksDB's open files take their writes in silence.
//
// RocksDB recovers from a crash far better than from a failed write. After one, it has been seen to
// delete tables that its manifest lists, and to abort on an assertion.
class Fuse final : public rocksdb::FileSystemWrapper {
 public:
  using FileSystemWrapper::FileSystemWrapper;

  // The failure that blew it, if any. A write counts only if this is fine afterwards.
  rocksdb::IOStatus status() const;
  // For when RocksDB is closed.
  void reset();

  const char* Name() const override { return "Fuse"; }

  rocksdb::IOStatus NewWritableFile(const std::string& name, const rocksdb::FileOptions& options,
                                    std::unique_ptr<rocksdb::FSWritableFile>* file,
                                    rocksdb::IODebugContext* debug) override;
  rocksdb::IOStatus NewDirectory(const std::string& name, const rocksdb::IOOptions& options,
                                 std::unique_ptr<rocksdb::FSDirectory>* directory,
                                 rocksdb::IODebugContext* debug) override;
  rocksdb::IOStatus RenameFile(const std::string& from, const std::string& to,
                               const rocksdb::IOOptions& options,
                               rocksdb::IODebugContext* debug) override;
  rocksdb::IOStatus DeleteFile(const std::string& name, const rocksdb::IOOptions& options,
                               rocksdb::IODebugContext* debug) override;

 private:
  class Directory;
  class File;

  rocksdb::IOStatus guard(const std::function<rocksdb::IOStatus()>& change);

  mutable std::mutex mutex_;
  rocksdb::IOStatus status_;
};

}  // namespace sheaf::storage
