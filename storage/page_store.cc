#include "storage/page_store.h"

#include "base/fail.h"
#include "storage/page_commit.h"

namespace sheaf::storage {
namespace {

const Folder& made_if_allowed(const Folder& folder, bool create) {
  const Folder::Content content = folder.content();
  if (create && (content == Folder::Content::missing || content == Folder::Content::empty)) {
    folder.create();
  } else {
    folder.require_store();
  }
  return folder;
}

}  // namespace

std::unique_ptr<Store> Store::open(const std::filesystem::path& folder,
                                   const StoreOptions& options) {
  return std::make_unique<PageStore>(Folder(folder, options.file_system), options.create);
}

PageStore::PageStore(const Folder& folder, bool create)
    : lock_(made_if_allowed(folder, create)), database_(std::make_shared<Database>(folder)) {
  if (folder.content() == Folder::Content::empty) folder.write_stamp(Stamp::fresh());
  const Stamp stamp = folder.read_stamp();
  // Opening to write deletes whatever a damaged database has forgotten, so look first.
  CommitRecord record = open_last_commit(*database_, Database::Mode::inspect, stamp);
  if (record.generation() > 0) database_->stored_runs();
  reopen();
  // RocksDB does not sync the name of a folder that it makes.
  if (stamp.generation == 0) folder.sync();
  // Opening has made a generation ahead of the stamp durable. The caller will now build on it.
  if (record.generation() > stamp.generation) {
    folder.write_stamp({stamp.identity, record.generation()});
  }
  current_ = std::make_shared<PageGeneration>(database_, std::move(record));
}

// A generation may outlive the store, but must not keep RocksDB's lock.
PageStore::~PageStore() { database_->close(); }

std::shared_ptr<const PageGeneration> PageStore::current_pages() const {
  const std::lock_guard lock(current_mutex_);
  return current_;
}

std::unique_ptr<Commit> PageStore::begin() { return begin_pages(); }

std::unique_ptr<PageCommit> PageStore::begin_pages() {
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
  return std::make_unique<PageCommit>(*this);
}

void PageStore::reopen() {
  database_->open(Database::Mode::write);
  collector_ = std::make_unique<Collector>(*database_);
}

std::size_t PageStore::publish(const CommitRecord& record, const std::string& learner_state) {
  auto generation = std::make_shared<PageGeneration>(database_, record, learner_state);
  const std::size_t bytes = database_->write_commit(record);
  database_->folder().write_stamp({record.identity, record.generation()});
  {
    const std::lock_guard lock(current_mutex_);
    current_ = std::move(generation);
  }
  try {
    collector_->collect_after(record);
    settled_ = true;
  } catch (const Error&) {
    // The commit stands. The next one reopens, collects, and reports a fault that has lasted.
  }
  return bytes;
}

}  // namespace sheaf::storage
