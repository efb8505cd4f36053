#include "storage/store.h"

#include <unistd.h>

#include <cassert>

#include "base/fail.h"
#include "storage/rocks/last_commit.h"
#include "storage/runs/garbage_collector.h"

namespace sheaf::storage {
namespace {

// The folder and those above it, as far as they do not exist.
std::vector<std::filesystem::path> missing_folders(std::filesystem::path path) {
  std::vector<std::filesystem::path> missing;
  for (std::error_code error; !exists(path, error) && !error; path = path.parent_path()) {
    missing.push_back(path);
  }
  return missing;
}

}  // namespace

std::unique_ptr<Store> Store::open(const std::filesystem::path& folder,
                                   const StoreOptions& options) {
  const Folder named(folder, options.file_system);
  const auto made = missing_folders(named.path());
  std::unique_ptr<Store> store;
  bool is_new = false;
  try {
    const Folder::Content content = named.content();
    const bool vacant = content == Folder::Content::missing || content == Folder::Content::empty;
    if (options.create && vacant) {
      named.create();
    } else {
      named.require_store();
    }
    store.reset(new Store(named.pinned()));
    // Asked again, since another writer may have come first until the lock was taken.
    is_new = store->database_->folder().content() == Folder::Content::empty;
    if (is_new) store->database_->folder().write_stamp(Stamp::fresh());
    store->load();
    return store;
  } catch (const Error& error) {
    if (is_new) {
      store->database_->close();
      store->database_->folder().remove_store();
    }
    if (error.code() != ErrorCode::locked) {
      for (const auto& path : made) rmdir(path.c_str());
    }
    throw;
  }
}

Store::Store(const Folder& pinned)
    : lock_(std::make_unique<WriterLock>(pinned)), database_(std::make_shared<Database>(pinned)) {}

// A generation may outlive the store, but must not keep RocksDB's lock.
Store::~Store() { database_->close(); }

void Store::load() {
  const Folder& folder = database_->folder();
  const Stamp stamp = folder.read_stamp();
  if (stamp.generation == 0) folder.create_database();
  // Opening to write deletes whatever a damaged database has forgotten, so look first.
  CommitRecord record = open_last_commit(*database_, Database::Mode::inspect, stamp);
  if (record.generation() > 0) database_->require_all_pages(record);
  reopen();
  // Opening has made a generation ahead of the stamp durable. The caller will now build on it.
  if (record.generation() > stamp.generation) folder.write_stamp(Stamp::of(record));
  current_ = std::make_shared<Generation>(database_, std::move(record));
}

std::shared_ptr<const Generation> Store::current() const {
  const std::lock_guard lock(current_mutex_);
  return current_;
}

std::unique_ptr<Commit> Store::begin() {
  database_->folder().require_in_place();
  // RocksDB refuses writes after a failure, and only a reopen tells what has reached the disk.
  if (!settled_ || database_->has_failed()) {
    try {
      reopen();
    } catch (const Error&) {
      database_->open(Database::Mode::inspect);  // A full disk still lets `current` be read.
      throw;
    }
  }
  settled_ = false;
  return std::make_unique<Commit>(*this);
}

void Store::reopen() {
  database_->open(Database::Mode::write);
  collector_ = std::make_unique<GarbageCollector>(*database_);
}

// The commit record carries the format, and every release refuses a database that holds a record of
// a later one. So the write of the record is also the one step from an older format to this one.
std::size_t Store::publish(const CommitRecord& record, const std::string& learner_state) {
  assert(!settled_ && record.identity == current()->identity());
  const Folder& folder = database_->folder();
  auto generation = std::make_shared<Generation>(database_, record, learner_state);
  const std::size_t bytes = database_->write_commit(record);
  folder.write_stamp(Stamp::of(record));
  folder.require_in_place();  // Otherwise the caller would not find this commit where it looks.
  {
    const std::lock_guard lock(current_mutex_);
    current_ = std::move(generation);
  }
  try {
    collector_->collect_after(record);
    database_->shorten_log();
    settled_ = true;
  } catch (const Error&) {
    // The commit stands. The next one reopens, collects, and reports a fault that has lasted.
  }
  return bytes;
}

}  // namespace sheaf::storage
