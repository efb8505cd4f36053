#include "storage/fuse.h"

namespace sheaf::storage {

using rocksdb::IODebugContext;
using rocksdb::IOOptions;
using rocksdb::IOStatus;

class Fuse::File final : public rocksdb::FSWritableFileOwnerWrapper {
 public:
  File(Fuse& fuse, std::unique_ptr<rocksdb::FSWritableFile> file)
      : FSWritableFileOwnerWrapper(std::move(file)), fuse_(fuse) {}

  IOStatus Append(const rocksdb::Slice& data, const IOOptions& options,
                  IODebugContext* debug) override {
    return silently([&] { return target()->Append(data, options, debug); });
  }
  IOStatus Append(const rocksdb::Slice& data, const IOOptions& options,
                  const rocksdb::DataVerificationInfo& /*unused*/, IODebugContext* debug) override {
    return Append(data, options, debug);
  }
  IOStatus RangeSync(std::uint64_t offset, std::uint64_t bytes, const IOOptions& options,
                     IODebugContext* debug) override {
    return silently([&] { return target()->RangeSync(offset, bytes, options, debug); });
  }
  IOStatus Sync(const IOOptions& options, IODebugContext* debug) override {
    return silently([&] { return target()->Sync(options, debug); });
  }
  IOStatus Fsync(const IOOptions& options, IODebugContext* debug) override {
    return silently([&] { return target()->Fsync(options, debug); });
  }
  IOStatus Close(const IOOptions& options, IODebugContext* debug) override {
    return silently([&] { return target()->Close(options, debug); });
  }

 private:
  IOStatus silently(const std::function<IOStatus()>& change) {
    fuse_.guard(change).PermitUncheckedError();
    return IOStatus::OK();
  }

  Fuse& fuse_;
};

class Fuse::Directory final : public rocksdb::FSDirectoryWrapper {
 public:
  Directory(Fuse& fuse, std::unique_ptr<rocksdb::FSDirectory> directory)
      : FSDirectoryWrapper(std::move(directory)), fuse_(fuse) {}

  IOStatus Fsync(const IOOptions& options, IODebugContext* debug) override {
    return FsyncWithDirOptions(options, debug, {});
  }
  IOStatus FsyncWithDirOptions(const IOOptions& options, IODebugContext* debug,
                               const rocksdb::DirFsyncOptions& why) override {
    return fuse_.guard(
        [&] { return FSDirectoryWrapper::FsyncWithDirOptions(options, debug, why); });
  }

 private:
  Fuse& fuse_;
};

IOStatus Fuse::status() const {
  const std::lock_guard lock(mutex_);
  return status_;
}

void Fuse::reset() {
  const std::lock_guard lock(mutex_);
  status_ = IOStatus::OK();
}

IOStatus Fuse::guard(const std::function<IOStatus()>& change) {
  if (IOStatus blown = status(); !blown.ok()) return blown;
  IOStatus outcome = change();
  const std::lock_guard lock(mutex_);
  if (status_.ok()) status_ = outcome;
  return outcome;
}

IOStatus Fuse::NewWritableFile(const std::string& name, const rocksdb::FileOptions& options,
                               std::unique_ptr<rocksdb::FSWritableFile>* file,
                               IODebugContext* debug) {
  IOStatus outcome = guard([&] { return target()->NewWritableFile(name, options, file, debug); });
  if (outcome.ok()) *file = std::make_unique<File>(*this, std::move(*file));
  return outcome;
}

IOStatus Fuse::NewDirectory(const std::string& name, const IOOptions& options,
                            std::unique_ptr<rocksdb::FSDirectory>* directory,
                            IODebugContext* debug) {
  IOStatus outcome = target()->NewDirectory(name, options, directory, debug);
  if (outcome.ok()) *directory = std::make_unique<Directory>(*this, std::move(*directory));
  return outcome;
}

IOStatus Fuse::RenameFile(const std::string& from, const std::string& to, const IOOptions& options,
                          IODebugContext* debug) {
  return guard([&] { return target()->RenameFile(from, to, options, debug); });
}

// A file that stays behind does no harm, so this failure does not blow the fuse.
IOStatus Fuse::DeleteFile(const std::string& name, const IOOptions& options,
                          IODebugContext* debug) {
  IOStatus blown = status();
  return blown.ok() ? target()->DeleteFile(name, options, debug) : blown;
}

}  // namespace sheaf::storage
