#pragma once

#include <rocksdb/file_system.h>

#include <mutex>

namespace sheaf::storage {

// A file system that turns the first failure into a crash: from then on nothing on disk changes,
// and RocksDB's open files take their writes in silence. Reading goes on.
//
// RocksDB recovers from a crash far better than from a failure. After a failed write it can delete
// tables that its manifest lists, or abort on an assertion. A failed read it can report as a
// missing key.
class FailStopFileSystem final : public rocksdb::FileSystemWrapper {
 public:
  using FileSystemWrapper::FileSystemWrapper;

  // The failure that stopped it, if any. RocksDB's word counts only if this is fine afterwards.
  rocksdb::IOStatus status() const;
  // For when RocksDB is closed.
  void reset();

  const char* Name() const override { return "FailStopFileSystem"; }

  rocksdb::IOStatus NewSequentialFile(const std::string& name, const rocksdb::FileOptions& options,
                                      std::unique_ptr<rocksdb::FSSequentialFile>* file,
                                      rocksdb::IODebugContext* debug) override;
  rocksdb::IOStatus NewRandomAccessFile(const std::string& name,
                                        const rocksdb::FileOptions& options,
                                        std::unique_ptr<rocksdb::FSRandomAccessFile>* file,
                                        rocksdb::IODebugContext* debug) override;
  rocksdb::IOStatus GetChildren(const std::string& name, const rocksdb::IOOptions& options,
                                std::vector<std::string>* children,
                                rocksdb::IODebugContext* debug) override;
  rocksdb::IOStatus GetFileSize(const std::string& name, const rocksdb::IOOptions& options,
                                std::uint64_t* size, rocksdb::IODebugContext* debug) override;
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
  class RandomAccessFile;
  class SequentialFile;
  class WritableFile;

  rocksdb::IOStatus note(rocksdb::IOStatus outcome);
  rocksdb::IOStatus watch(rocksdb::IOStatus outcome);
  rocksdb::IOStatus guard(const std::function<rocksdb::IOStatus()>& change);

  mutable std::mutex mutex_;
  rocksdb::IOStatus status_;
};

}  // namespace sheaf::storage
