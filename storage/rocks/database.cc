#include "storage/rocks/database.h"

#include <rocksdb/convenience.h>
#include <rocksdb/sst_file_reader.h>
#include <unistd.h>

#include <algorithm>
#include <cassert>
#include <cstdio>
#include <cstdlib>
#include <mutex>
#include <utility>

#include "base/fail.h"
#include "storage/codec/commit_codec.h"
#include "storage/rocks/fail_stop_file_system.h"
#include "storage/rocks/layout.h"
#include "storage/rocks/opening.h"
#include "storage/rocks/run_file.h"

namespace sheaf::storage {
namespace {

// RocksDB's static objects wait for their threads when the process exits. A forked child has none
// of those, and would hang or abort. Exit handlers run last first, so this must follow an open
// that has succeeded, which makes those objects.
void keep_children_from_static_destructors() {
  static const pid_t parent = getpid();
  [[maybe_unused]] static const int registered = on_exit(
      [](int status, void* /*context*/) {
        if (getpid() == parent) return;
        std::fflush(nullptr);
        std::_Exit(status);
      },
      nullptr);
}

constexpr std::uint64_t kShortLogBytes = 1 << 20;
// Of about 20 KiB each.
constexpr std::uint32_t kPagesWorthCompacting = 64;

// RocksDB rewrites its file of options for each family that it adds while opening, but only once
// for a list of them.
rocksdb::Status create_rocksdb(const rocksdb::Options& options, const std::string& path,
                               std::vector<rocksdb::ColumnFamilyHandle*>* handles, OpenHandle* db) {
  const auto families = rocks_families(options);
  auto opened = rocksdb::DB::Open(options, path, {families.front()}, handles, db);
  if (!opened.ok()) return opened;
  std::vector<rocksdb::ColumnFamilyHandle*> added;
  auto status = (*db)->CreateColumnFamilies({families.begin() + 1, families.end()}, &added);
  handles->insert(handles->end(), added.begin(), added.end());
  return status;
}

rocksdb::Status open_rocksdb(Database::Mode mode, rocksdb::Options options, const std::string& path,
                             std::vector<rocksdb::ColumnFamilyHandle*>* handles, OpenHandle* db) {
  const auto families = rocks_families(options);
  switch (mode) {
    case Database::Mode::follow:
      options.max_open_files = -1;
      // The second path is only for a diary, which is turned off.
      return rocksdb::DB::OpenAsSecondary(options, path, path, families, handles, db);
    case Database::Mode::salvage:
      options.wal_recovery_mode = rocksdb::WALRecoveryMode::kSkipAnyCorruptedRecords;
      [[fallthrough]];
    case Database::Mode::inspect:
      return rocksdb::DB::OpenForReadOnly(options, path, families, handles, db);
    case Database::Mode::write:
      break;
  }
  options.create_if_missing = true;
  options.create_missing_column_families = true;  // An earlier creation may have been cut off.
  return options.env->FileExists(path + "/CURRENT").IsNotFound()
             ? create_rocksdb(options, path, handles, db)
             : rocksdb::DB::Open(options, path, families, handles, db);
}

// An ingestion reads both ends of a table, and does not check that it could. So they are read here
// first, into the cache.
rocksdb::Status preload_ends(const rocksdb::Options& options, const std::string& path) {
  rocksdb::SstFileReader table(options);
  if (auto opened = table.Open(path); !opened.ok()) return opened;
  const std::unique_ptr<rocksdb::Iterator> cursor(table.NewIterator({}));
  cursor->SeekToFirst();
  if (cursor->Valid()) cursor->SeekToLast();
  return cursor->status();
}

}  // namespace

Database::Database(Folder folder)
    : PageReader(std::move(folder)),
      owner_(getpid()),
      files_(std::make_shared<FailStopFileSystem>(this->folder().file_system())),
      env_(rocksdb::NewCompositeEnv(files_)) {}

Database::~Database() { close(); }

void Database::open(Mode mode) {
  const std::unique_lock lock(opening_);
  close_locked();
  files_->reset();
  logged_bytes_ = 0;
  OpenHandle opened{};
  std::vector<rocksdb::ColumnFamilyHandle*> handles;
  const auto status =
      open_rocksdb(mode, rocks_options(env()), folder().database(), &handles, &opened);
  db_ = owner_of(opened);
  if (db_) {
    families_ = std::move(handles);
    keep_children_from_static_destructors();
  }
  if (!status.ok() || has_failed()) close_locked();
  check(status, "open");
}

void Database::close() {
  if (getpid() != owner_) {
    // A forked child lacks the threads that closing waits for, and the files are its parent's.
    std::ignore = db_.release();
    return;
  }
  const std::unique_lock lock(opening_);
  close_locked();
}

// All that counts has been synced, so a failure here loses nothing.
void Database::close_locked() {
  for (auto* family : families_) db_->DestroyColumnFamilyHandle(family).PermitUncheckedError();
  families_.clear();
  db_.reset();
}

rocksdb::Env* Database::env() const { return env_.get(); }

bool Database::has_failed() const { return !files_->status().ok(); }

void Database::check(const rocksdb::Status& status, std::string_view action) const {
  folder().check(files_->status(), action);
  folder().check(status, action);
}

rocksdb::DB& Database::db() const {
  if (!db_) {
    fail(ErrorCode::io, "the store {} is closed or has failed: open it again",
         folder().path().string());
  }
  return *db_;
}

rocksdb::ColumnFamilyHandle* Database::handle(Family family) const {
  return families_.at(static_cast<std::size_t>(family));
}

std::optional<std::string> Database::find(const RunPlace& run, std::uint32_t page) const {
  const std::shared_lock lock(opening_);
  rocksdb::ReadOptions options;
  options.fill_cache = false;
  std::string bytes;
  const auto status = db().Get(options, handle(run.family), page_key(run, page), &bytes);
  if (status.ok()) return bytes;
  check(status.IsNotFound() ? rocksdb::Status::OK() : status, "read");
  return std::nullopt;
}

std::vector<CommitRecord> Database::commit_records() const {
  std::vector<CommitRecord> records;
  const std::unique_ptr<rocksdb::Iterator> cursor(db().NewIterator({}, handle(Family::metadata)));
  const auto add = [&](std::string_view /*key*/, std::string_view value) {
    records.insert(records.begin(), decode_commit(std::string(value)));
  };
  check(visit_area(*cursor, kCommitArea, add), "read");
  return records;
}

void Database::visit_stored_pages(const std::function<void(const RunPlace&)>& visit) const {
  for (std::size_t i = 0; i < families_.size(); ++i) {
    const auto add = [&](std::string_view key, std::string_view /*value*/) {
      visit(place_of(static_cast<Family>(i), key));
    };
    const std::unique_ptr<rocksdb::Iterator> cursor(db().NewIterator({}, families_[i]));
    check(visit_area(*cursor, kLoggedArea, add), "read");
    rocksdb::ColumnFamilyMetaData family;
    db().GetColumnFamilyMetaData(families_[i], &family);
    for (const auto& file : family.levels.back().files) {
      if (file.largestkey.starts_with(kFiledArea)) add(file.largestkey, {});
    }
  }
}

void Database::require_all_pages(const CommitRecord& record) const {
  std::map<std::uint64_t, std::uint32_t> found;
  visit_stored_pages([&](const RunPlace& run) { ++found[run.id]; });
  record.for_each_run([&](const Run& run) {
    if (run.filed || found[run.id] == run.place().pages) return;
    folder().fail_damaged(fmt::format("run {}, which holds {}, has lost pages", run.id,
                                      kCollections[run.collection].name));
  });
}

std::vector<RunPlace> Database::stored_runs() const {
  std::map<std::uint64_t, RunPlace> by_id;
  visit_stored_pages([&](const RunPlace& run) { by_id[run.id] = run; });
  std::vector<RunPlace> runs;
  runs.reserve(by_id.size());
  for (const auto& [id, run] : by_id) runs.push_back(run);
  return runs;
}

std::filesystem::path Database::file_of(const RunPlace& run) const {
  if (!run.filed || run.family == Family::metadata) return {};
  std::vector<rocksdb::LiveFileMetaData> files;
  db().GetLiveFilesMetaData(&files);
  const auto file =
      std::ranges::find(files, page_key(run, 0), &rocksdb::SstFileMetaData::smallestkey);
  return file == files.end() ? "" : folder().database() / file->relative_filename;
}

void Database::write(rocksdb::WriteBatch& batch, bool sync) {
  rocksdb::WriteOptions options;
  options.sync = sync;
  logged_bytes_ += batch.GetDataSize();
  check_written(db().Write(options, &batch));
}

void Database::write_last_pages(const RunPlace& run, std::span<const std::string> pages,
                                bool sync) {
  assert(!run.filed && pages.size() <= run.pages);
  rocksdb::WriteBatch batch;
  for (std::uint32_t number = run.pages - pages.size(); const std::string& page : pages) {
    check_written(batch.Put(handle(run.family), page_key(run, number++), page));
  }
  write(batch, sync);
}

void Database::shorten_log() {
  if (logged_bytes_ < kShortLogBytes) return;
  rocksdb::FlushOptions options;
  options.allow_write_stall = true;
  // Closing would stop a flush in the background, and leave the log to every reader.
  options.wait = std::exchange(logged_bytes_, 0) >= 2 * kShortLogBytes;
  check_written(db().Flush(options, families_));
}

void Database::ingest(std::span<const std::unique_ptr<RunFile>> files) {
  if (files.empty()) return;
  std::map<Family, std::vector<std::string>> paths;
  for (const auto& file : files) {
    const std::string& path = paths[file->place().family].emplace_back(file->finished());
    check_written(preload_ends(db().GetOptions(), path));
  }
  std::vector<rocksdb::IngestExternalFileArg> families;
  for (auto& [family, names] : paths) {
    auto& next = families.emplace_back();
    next.column_family = handle(family);
    next.external_files = std::move(names);
    next.options.move_files = true;
    next.options.write_global_seqno = false;  // Snapshots share the file.
  }
  check_written(db().IngestExternalFiles(families));
}

std::size_t Database::write_commit(const CommitRecord& record) {
  const std::string bytes = encode_commit(record);
  rocksdb::WriteBatch batch;
  check_written(batch.Put(handle(Family::metadata), commit_key(record.generation()), bytes));
  write(batch, /*sync=*/true);
  return bytes.size();
}

// A key is put once, so a single delete cancels it without leaving a tombstone behind.
void Database::remove(std::span<const std::uint64_t> generations, std::span<const RunPlace> runs) {
  rocksdb::WriteBatch batch;
  for (const std::uint64_t generation : generations) {
    check_written(batch.SingleDelete(handle(Family::metadata), commit_key(generation)));
  }
  std::map<Family, std::vector<std::string>> bounds;
  for (const RunPlace& run : runs) {
    if (run.filed) {
      bounds[run.family].push_back(page_key(run, 0));
      bounds[run.family].push_back(page_key(run, run.pages));
      continue;
    }
    for (std::uint32_t page = 0; page < run.pages; ++page) {
      check_written(batch.SingleDelete(handle(run.family), page_key(run, page)));
    }
  }
  if (batch.Count() > 0) write(batch, /*sync=*/false);

  // A large logged run would keep its space until enough other changes had followed it.
  for (const RunPlace& run : runs) {
    if (run.filed || run.pages < kPagesWorthCompacting) continue;
    const std::array keys{page_key(run, 0), page_key(run, run.pages)};
    const rocksdb::Slice first(keys[0]);
    const rocksdb::Slice last(keys[1]);
    check_written(db().CompactRange({}, handle(run.family), &first, &last));
  }
  for (const auto& [family, keys] : bounds) {
    const std::vector<rocksdb::Slice> ends(keys.begin(), keys.end());
    std::vector<rocksdb::RangePtr> ranges;
    for (std::size_t i = 0; i < ends.size(); i += 2) ranges.emplace_back(&ends[i], &ends[i + 1]);
    check_written(
        rocksdb::DeleteFilesInRanges(&db(), handle(family), ranges.data(), ranges.size()));
  }
}

}  // namespace sheaf::storage
