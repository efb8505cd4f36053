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
  using IOStatus = rocksdb::IOStatus;
  using Path = const std::string&;
  using Options = const rocksdb::IOOptions&;
  using Debug = rocksdb::IODebugContext*;
  using FileSystemWrapper::FileSystemWrapper;

  // The failure that stopped it, if any. RocksDB's word counts only if this is fine afterwards.
  IOStatus status() const;
  // For when RocksDB is closed.
  void reset();

  const char* Name() const override { return "FailStopFileSystem"; }

  IOStatus NewSequentialFile(Path name, const rocksdb::FileOptions& options,
                             std::unique_ptr<rocksdb::FSSequentialFile>* file,
                             Debug debug) override;
  IOStatus NewRandomAccessFile(Path name, const rocksdb::FileOptions& options,
                               std::unique_ptr<rocksdb::FSRandomAccessFile>* file,
                               Debug debug) override;
  IOStatus GetChildren(Path name, Options options, std::vector<std::string>* children,
                       Debug debug) override;
  IOStatus GetFileSize(Path name, Options options, std::uint64_t* size, Debug debug) override;
  IOStatus NewWritableFile(Path name, const rocksdb::FileOptions& options,
                           std::unique_ptr<rocksdb::FSWritableFile>* file, Debug debug) override;
  IOStatus NewDirectory(Path name, Options options,
                        std::unique_ptr<rocksdb::FSDirectory>* directory, Debug debug) override;
  IOStatus RenameFile(Path from, Path to, Options options, Debug debug) override;
  IOStatus DeleteFile(Path name, Options options, Debug debug) override;

 private:
  class Directory;
  class RandomAccessFile;
  class SequentialFile;
  class WritableFile;

  IOStatus note(IOStatus outcome);
  IOStatus watch(IOStatus outcome);
  IOStatus guard(const std::function<IOStatus()>& change);

  mutable std::mutex mutex_;
  IOStatus status_;
};

}  // namespace sheaf::storage
