// A store open for writing. docs/store-format.md has the steps of a commit.
#pragma once

#include <filesystem>
#include <memory>
#include <mutex>

#include "storage/commit.h"
#include "storage/generation.h"

namespace rocksdb {
class FileSystem;
}

namespace sheaf::storage {

class GarbageCollector;
class WriterLock;

struct StoreOptions {
  bool create = true;
  // All I/O goes through it. Null: the real one.
  std::shared_ptr<rocksdb::FileSystem> file_system{};
};

// It has one Commit at a time, which may be used from any one thread and must not outlive it.
// Once its folder has been moved, removed or replaced, commits fail with ErrorCode::io.
class Store {
 public:
  // If making a new store fails, nothing of it is left.
  static std::unique_ptr<Store> open(const std::filesystem::path& folder,
                                     const StoreOptions& options = {});
  ~Store();

  // The last commit, valid until the next one finishes or the store closes. Safe from any thread.
  std::shared_ptr<const Generation> current() const;

  // Also recovers from a failed commit, where the file system works again.
  std::unique_ptr<Commit> begin();

 private:
  friend class Commit;

  explicit Store(const Folder& pinned);
  void load();
  void reopen();
  // Makes the record durable and current. Returns its size.
  std::size_t publish(const CommitRecord& record, const std::string& learner_state);

  std::unique_ptr<WriterLock> lock_;
  std::shared_ptr<Database> database_;
  std::unique_ptr<GarbageCollector> collector_;
  bool settled_ = true;  // No commit has begun since the last one that went through in full.
  mutable std::mutex current_mutex_;
  std::shared_ptr<const Generation> current_;
};

}  // namespace sheaf::storage
