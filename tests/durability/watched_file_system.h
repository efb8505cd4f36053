// The real file system, with a function that sees each operation first and can make it fail.
#pragma once

#include <atomic>
#include <filesystem>
#include <functional>
#include <memory>
#include <string_view>

namespace rocksdb {
class FileSystem;
}

namespace sheaf::test {

struct FileOperation {
  enum Kind { read, make_folder, create, append, close, sync, sync_folder, rename, link, remove };

  Kind kind;
  std::filesystem::path path;
  std::filesystem::path target{};  // Of a rename or a link.
  std::string_view bytes{};        // Of an append.
};

enum class Outcome { works, fails, no_space };

using Watcher = std::function<Outcome(const FileOperation&)>;

// Operations happen one at a time. A failed append writes half of its bytes. A sync stops at the
// watcher, for speed.
std::shared_ptr<rocksdb::FileSystem> watched_file_system(Watcher watcher);

// A fault that begins at the Nth operation to which it applies, counted from 0.
class FileFault {
 public:
  enum Kind { once, for_good, disk_full, failed_sync };

  FileFault(Kind kind, std::size_t nth) : kind_(kind), nth_(nth) {}

  // One that always works, and saves the time of syncing.
  static std::shared_ptr<rocksdb::FileSystem> none();

  // Must not outlive this.
  std::shared_ptr<rocksdb::FileSystem> file_system();

  std::size_t operations() const { return operations_; }
  void heal() { healed_ = true; }

 private:
  bool applies_to(FileOperation::Kind operation) const;

  Kind kind_;
  std::size_t nth_;
  std::atomic<std::size_t> operations_ = 0;
  std::atomic<bool> healed_ = false;
};

}  // namespace sheaf::test
