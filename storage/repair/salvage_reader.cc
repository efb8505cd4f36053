#include "storage/repair/salvage_reader.h"

#include <rocksdb/file_system.h>
#include <rocksdb/sst_file_reader.h>

#include <algorithm>

#include "base/fail.h"
#include "storage/codec/commit_codec.h"
#include "storage/rocks/layout.h"

namespace sheaf::storage {
namespace {

// Above the files of a new database, so that it takes the logs for its own.
constexpr int kFirstLogNumber = 1000;

void add_commit_records(rocksdb::Iterator& cursor, std::vector<CommitRecord>& records) {
  const auto add = [&](std::string_view /*key*/, std::string_view value) {
    records.push_back(decode_commit(std::string(value)));
  };
  if (visit_area(cursor, kCommitArea, add).ok()) return;
  // A damaged block ended the walk, so come at it from the other side.
  for (cursor.SeekForPrev(commit_key(UINT64_MAX)); cursor.Valid(); cursor.Prev()) {
    add({}, cursor.value().ToStringView());
  }
}

}  // namespace

SalvageReader::SalvageReader(const Folder& folder, const Folder& scratch)
    : PageReader(folder), logs_(scratch) {
  scratch.create();
  logs_.open(Database::Mode::write);
  logs_.close();
  std::vector<std::string> logs;
  for (const auto& [name, size] : folder.database_files()) {
    if (name.ends_with(".sst")) open_table(folder.database() / name);
    if (name.ends_with(".log")) logs.push_back(name);
  }
  std::ranges::stable_sort(logs, {}, &std::string::size);
  rocksdb::FileSystem* files = folder.file_system().get();
  for (int number = kFirstLogNumber; const std::string& name : logs) {
    std::string bytes;  // What can be read before a failure is still of use.
    rocksdb::ReadFileToString(files, folder.database() / name, &bytes).PermitUncheckedError();
    const auto copy = scratch.database() / fmt::format("{:06}.log", number++);
    scratch.check(rocksdb::WriteStringToFile(files, bytes, copy), "write");
  }
  logs_.open(Database::Mode::salvage);
}

SalvageReader::~SalvageReader() = default;

void SalvageReader::open_table(const std::filesystem::path& file) {
  auto table = std::make_unique<rocksdb::SstFileReader>(rocks_options(rocksdb::Env::Default()));
  try {
    folder().check(table->Open(file), "read");
    tables_.push_back(std::move(table));
  } catch (const Error& error) {
    // A file that is merely out of reach must not cost a generation.
    if (error.code() != ErrorCode::damaged) throw;
  }
}

std::vector<CommitRecord> SalvageReader::commit_records() const {
  std::vector<CommitRecord> records = logs_.commit_records();
  for (const auto& table : tables_) {
    add_commit_records(*std::unique_ptr<rocksdb::Iterator>(table->NewIterator({})), records);
  }
  std::ranges::sort(records, std::greater{}, &CommitRecord::generation);
  const auto same = [](const CommitRecord& a, const CommitRecord& b) {
    return a.generation() == b.generation();
  };
  records.erase(std::unique(records.begin(), records.end(), same), records.end());
  return records;
}

std::optional<std::string> SalvageReader::find(const RunPlace& run, std::uint32_t page) const {
  if (auto logged = logs_.find(run, page)) return logged;
  const std::string key = page_key(run, page);
  const std::lock_guard lock(mutex_);
  std::size_t& place = table_of_run_[run.id];
  for (std::size_t tried = 0; tried < tables_.size(); ++tried) {
    const std::unique_ptr<rocksdb::Iterator> cursor(tables_[place]->NewIterator({}));
    cursor->Seek(key);
    if (cursor->Valid() && cursor->key() == key) return cursor->value().ToString();
    place = (place + 1) % tables_.size();
  }
  return std::nullopt;
}

}  // namespace sheaf::storage
