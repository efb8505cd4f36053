#include "tests/durability/watched_file_system.h"

#include <rocksdb/file_system.h>

#include <cstring>
#include <mutex>

namespace sheaf::test {
namespace {

using rocksdb::FileOptions;
using rocksdb::IOStatus;
using rocksdb::Slice;
using Path = const std::string&;
using Options = const rocksdb::IOOptions&;
using Debug = rocksdb::IODebugContext*;
using Op = FileOperation;

class Gate {
 public:
  explicit Gate(Watcher watcher) : watcher_(std::move(watcher)) {}

  IOStatus pass(const Op& operation, const std::function<IOStatus()>& real = {}) {
    const std::lock_guard lock(mutex_);
    const Outcome outcome = watcher_(operation);
    if (outcome == Outcome::works) return real ? real() : IOStatus::OK();
    if (outcome == Outcome::fails) return IOStatus::IOError("injected", std::strerror(EIO));
    IOStatus full = IOStatus::NoSpace("injected", std::strerror(ENOSPC));
    full.SetRetryable(true);
    return full;
  }

 private:
  Watcher watcher_;
  std::mutex mutex_;
};

struct Sequential : rocksdb::FSSequentialFileOwnerWrapper {
  using FSSequentialFileOwnerWrapper::FSSequentialFileOwnerWrapper;
  Gate* gate = nullptr;
  std::string path;

  IOStatus Read(size_t n, Options o, Slice* result, char* scratch, Debug d) override {
    return gate->pass({Op::read, path}, [&] { return target()->Read(n, o, result, scratch, d); });
  }
};

struct RandomAccess : rocksdb::FSRandomAccessFileOwnerWrapper {
  using FSRandomAccessFileOwnerWrapper::FSRandomAccessFileOwnerWrapper;
  Gate* gate = nullptr;
  std::string path;

  IOStatus Read(uint64_t at, size_t n, Options o, Slice* result, char* scratch,
                Debug d) const override {
    return gate->pass({Op::read, path},
                      [&] { return target()->Read(at, n, o, result, scratch, d); });
  }
};

struct Writable : rocksdb::FSWritableFileOwnerWrapper {
  using FSWritableFileOwnerWrapper::FSWritableFileOwnerWrapper;
  Gate* gate = nullptr;
  std::string path;

  IOStatus Append(const Slice& data, Options o, Debug d) override {
    IOStatus status = gate->pass({Op::append, path, {}, data.ToStringView()},
                                 [&] { return target()->Append(data, o, d); });
    if (!status.ok()) target()->Append({data.data(), data.size() / 2}, o, d).PermitUncheckedError();
    return status;
  }
  IOStatus Append(const Slice& data, Options o, const rocksdb::DataVerificationInfo&,
                  Debug d) override {
    return Append(data, o, d);
  }
  IOStatus Sync(Options, Debug) override { return gate->pass({Op::sync, path}); }
  IOStatus Fsync(Options o, Debug d) override { return Sync(o, d); }
  IOStatus Close(Options o, Debug d) override {
    return gate->pass({Op::close, path}, [&] { return target()->Close(o, d); });
  }
};

struct Directory : rocksdb::FSDirectoryWrapper {
  using FSDirectoryWrapper::FSDirectoryWrapper;
  Gate* gate = nullptr;
  std::string path;

  IOStatus Fsync(Options, Debug) override { return gate->pass({Op::sync_folder, path}); }
  IOStatus FsyncWithDirOptions(Options o, Debug d, const rocksdb::DirFsyncOptions&) override {
    return Fsync(o, d);
  }
};

class Watched final : public rocksdb::FileSystemWrapper {
 public:
  explicit Watched(Watcher watcher) : FileSystemWrapper(Default()), gate_(std::move(watcher)) {}

  const char* Name() const override { return "Watched"; }

  IOStatus NewSequentialFile(Path name, const FileOptions& o,
                             std::unique_ptr<rocksdb::FSSequentialFile>* file, Debug d) override {
    return open<Sequential>({Op::read, name}, *file,
                            [&] { return target()->NewSequentialFile(name, o, file, d); });
  }
  IOStatus NewRandomAccessFile(Path name, const FileOptions& o,
                               std::unique_ptr<rocksdb::FSRandomAccessFile>* file,
                               Debug d) override {
    return open<RandomAccess>({Op::read, name}, *file,
                              [&] { return target()->NewRandomAccessFile(name, o, file, d); });
  }
  IOStatus NewWritableFile(Path name, const FileOptions& o,
                           std::unique_ptr<rocksdb::FSWritableFile>* file, Debug d) override {
    return open<Writable>({Op::create, name}, *file,
                          [&] { return target()->NewWritableFile(name, o, file, d); });
  }
  IOStatus ReopenWritableFile(Path name, const FileOptions& o,
                              std::unique_ptr<rocksdb::FSWritableFile>* file, Debug d) override {
    return open<Writable>({Op::read, name}, *file,
                          [&] { return target()->ReopenWritableFile(name, o, file, d); });
  }
  IOStatus NewDirectory(Path name, Options o, std::unique_ptr<rocksdb::FSDirectory>* folder,
                        Debug d) override {
    return open<Directory>({Op::read, name}, *folder,
                           [&] { return target()->NewDirectory(name, o, folder, d); });
  }
  IOStatus GetChildren(Path name, Options o, std::vector<std::string>* names, Debug d) override {
    return gate_.pass({Op::read, name}, [&] { return target()->GetChildren(name, o, names, d); });
  }
  IOStatus GetFileSize(Path name, Options o, uint64_t* size, Debug d) override {
    return gate_.pass({Op::read, name}, [&] { return target()->GetFileSize(name, o, size, d); });
  }
  IOStatus CreateDirIfMissing(Path name, Options o, Debug d) override {
    return gate_.pass({Op::make_folder, name},
                      [&] { return target()->CreateDirIfMissing(name, o, d); });
  }
  IOStatus RenameFile(Path from, Path to, Options o, Debug d) override {
    return gate_.pass({Op::rename, from, to}, [&] { return target()->RenameFile(from, to, o, d); });
  }
  IOStatus LinkFile(Path from, Path to, Options o, Debug d) override {
    return gate_.pass({Op::link, from, to}, [&] { return target()->LinkFile(from, to, o, d); });
  }
  IOStatus DeleteFile(Path name, Options o, Debug d) override {
    return gate_.pass({Op::remove, name}, [&] { return target()->DeleteFile(name, o, d); });
  }

 private:
  template <class Wrapper, class File>
  IOStatus open(const Op& operation, std::unique_ptr<File>& file,
                const std::function<IOStatus()>& real) {
    IOStatus status = gate_.pass(operation, real);
    if (!status.ok()) return status;
    auto wrapper = std::make_unique<Wrapper>(std::move(file));
    wrapper->gate = &gate_;
    wrapper->path = operation.path;
    file = std::move(wrapper);
    return status;
  }

  Gate gate_;
};

}  // namespace

std::shared_ptr<rocksdb::FileSystem> watched_file_system(Watcher watcher) {
  return std::make_shared<Watched>(std::move(watcher));
}

std::shared_ptr<rocksdb::FileSystem> FileFault::none() {
  return watched_file_system([](const Op&) { return Outcome::works; });
}

std::shared_ptr<rocksdb::FileSystem> FileFault::file_system() {
  return watched_file_system([this](const Op& operation) {
    if (healed_ || !applies_to(operation.kind)) return Outcome::works;
    const std::size_t index = operations_++;
    const bool lasts = kind_ == for_good || kind_ == disk_full;
    if (index < nth_ || (index > nth_ && !lasts)) return Outcome::works;
    return kind_ == disk_full ? Outcome::no_space : Outcome::fails;
  });
}

bool FileFault::applies_to(Op::Kind operation) const {
  if (kind_ == failed_sync) return operation == Op::sync || operation == Op::sync_folder;
  if (kind_ == disk_full) {
    return operation == Op::make_folder || operation == Op::create || operation == Op::append;
  }
  return true;
}

}  // namespace sheaf::test
