#include "storage/rocks/fail_stop_file_system.h"

namespace sheaf::storage {

using rocksdb::IOStatus;

// A file or folder that reports to its file system.
template <class Wrapper>
struct Watched : Wrapper {
  Watched(FailStopFileSystem& files, auto file) : Wrapper(std::move(file)), files_(files) {}
  FailStopFileSystem& files_;
};

class FailStopFileSystem::SequentialFile final
    : public Watched<rocksdb::FSSequentialFileOwnerWrapper> {
 public:
  using Watched::Watched;

  IOStatus Read(std::size_t size, Options options, rocksdb::Slice* result, char* space,
                Debug debug) override {
    return files_.watch(target()->Read(size, options, result, space, debug));
  }
};

class FailStopFileSystem::RandomAccessFile final
    : public Watched<rocksdb::FSRandomAccessFileOwnerWrapper> {
 public:
  using Watched::Watched;

  IOStatus Read(std::uint64_t offset, std::size_t size, Options options, rocksdb::Slice* result,
                char* space, Debug debug) const override {
    return files_.watch(target()->Read(offset, size, options, result, space, debug));
  }
};

class FailStopFileSystem::WritableFile final : public Watched<rocksdb::FSWritableFileOwnerWrapper> {
 public:
  using Watched::Watched;

  IOStatus Append(const rocksdb::Slice& data, Options options, Debug debug) override {
    return silently([&] { return target()->Append(data, options, debug); });
  }
  IOStatus Append(const rocksdb::Slice& data, Options options,
                  const rocksdb::DataVerificationInfo& /*unused*/, Debug debug) override {
    return Append(data, options, debug);
  }
  IOStatus RangeSync(std::uint64_t offset, std::uint64_t bytes, Options options,
                     Debug debug) override {
    return silently([&] { return target()->RangeSync(offset, bytes, options, debug); });
  }
  IOStatus Sync(Options options, Debug debug) override {
    return silently([&] { return target()->Sync(options, debug); });
  }
  IOStatus Fsync(Options options, Debug debug) override {
    return silently([&] { return target()->Fsync(options, debug); });
  }
  IOStatus Close(Options options, Debug debug) override {
    return silently([&] { return target()->Close(options, debug); });
  }

 private:
  IOStatus silently(const std::function<IOStatus()>& change) {
    files_.guard(change).PermitUncheckedError();
    return IOStatus::OK();
  }
};

class FailStopFileSystem::Directory final : public Watched<rocksdb::FSDirectoryWrapper> {
 public:
  using Watched::Watched;

  IOStatus Fsync(Options options, Debug debug) override {
    return FsyncWithDirOptions(options, debug, {});
  }
  IOStatus FsyncWithDirOptions(Options options, Debug debug,
                               const rocksdb::DirFsyncOptions& why) override {
    return files_.guard(
        [&] { return FSDirectoryWrapper::FsyncWithDirOptions(options, debug, why); });
  }
};

IOStatus FailStopFileSystem::status() const {
  const std::lock_guard lock(mutex_);
  return status_;
}

void FailStopFileSystem::reset() {
  const std::lock_guard lock(mutex_);
  status_ = IOStatus::OK();
}

IOStatus FailStopFileSystem::note(IOStatus outcome) {
  const std::lock_guard lock(mutex_);
  if (status_.ok()) status_ = outcome;
  return outcome;
}

// For a read, that a file is not there is an answer, and no failure.
IOStatus FailStopFileSystem::watch(IOStatus outcome) {
  if (outcome.ok() || outcome.IsNotFound() || outcome.IsPathNotFound()) return outcome;
  return note(std::move(outcome));
}

IOStatus FailStopFileSystem::guard(const std::function<IOStatus()>& change) {
  IOStatus stopped = status();
  return stopped.ok() ? note(change()) : stopped;
}

IOStatus FailStopFileSystem::NewSequentialFile(Path name, const rocksdb::FileOptions& options,
                                               std::unique_ptr<rocksdb::FSSequentialFile>* file,
                                               Debug debug) {
  IOStatus outcome = watch(target()->NewSequentialFile(name, options, file, debug));
  if (outcome.ok()) *file = std::make_unique<SequentialFile>(*this, std::move(*file));
  return outcome;
}

IOStatus FailStopFileSystem::NewRandomAccessFile(Path name, const rocksdb::FileOptions& options,
                                                 std::unique_ptr<rocksdb::FSRandomAccessFile>* file,
                                                 Debug debug) {
  IOStatus outcome = watch(target()->NewRandomAccessFile(name, options, file, debug));
  if (outcome.ok()) *file = std::make_unique<RandomAccessFile>(*this, std::move(*file));
  return outcome;
}

IOStatus FailStopFileSystem::GetChildren(Path name, Options options,
                                         std::vector<std::string>* children, Debug debug) {
  return watch(target()->GetChildren(name, options, children, debug));
}

IOStatus FailStopFileSystem::GetFileSize(Path name, Options options, std::uint64_t* size,
                                         Debug debug) {
  return watch(target()->GetFileSize(name, options, size, debug));
}

IOStatus FailStopFileSystem::NewWritableFile(Path name, const rocksdb::FileOptions& options,
                                             std::unique_ptr<rocksdb::FSWritableFile>* file,
                                             Debug debug) {
  IOStatus outcome = guard([&] { return target()->NewWritableFile(name, options, file, debug); });
  if (outcome.ok()) *file = std::make_unique<WritableFile>(*this, std::move(*file));
  return outcome;
}

IOStatus FailStopFileSystem::NewDirectory(Path name, Options options,
                                          std::unique_ptr<rocksdb::FSDirectory>* directory,
                                          Debug debug) {
  IOStatus outcome = target()->NewDirectory(name, options, directory, debug);
  if (outcome.ok()) *directory = std::make_unique<Directory>(*this, std::move(*directory));
  return outcome;
}

IOStatus FailStopFileSystem::RenameFile(Path from, Path to, Options options, Debug debug) {
  return guard([&] { return target()->RenameFile(from, to, options, debug); });
}

// A file that stays behind does no harm, so this failure stops nothing.
IOStatus FailStopFileSystem::DeleteFile(Path name, Options options, Debug debug) {
  IOStatus stopped = status();
  return stopped.ok() ? target()->DeleteFile(name, options, debug) : stopped;
}

}  // namespace sheaf::storage
