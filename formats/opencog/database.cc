#include "formats/opencog/database.h"

#include <rocksdb/env.h>
#include <rocksdb/version.h>

#include <cstdio>
#include <fstream>

#include "formats/opencog/opencog.h"
#include "storage/rocks/opening.h"

namespace sheaf::formats {
namespace {

constexpr std::string_view kDigits =
    "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";

// The major and minor number of the newest RocksDB that has opened the database to write.
std::pair<int, int> writers_release(const std::filesystem::path& folder) {
  std::pair<int, int> newest;
  std::error_code ignored;
  for (const auto& entry : std::filesystem::directory_iterator(folder, ignored)) {
    if (!entry.path().filename().native().starts_with("OPTIONS-")) continue;
    std::ifstream options(entry.path());
    for (std::string word; options >> word;) {
      std::pair<int, int> release;
      if (std::sscanf(word.c_str(), "rocksdb_version=%d.%d", &release.first, &release.second) ==
          2) {
        newest = std::max(newest, release);
      }
    }
  }
  return newest;
}

}  // namespace

std::string id_text(std::uint64_t id) {
  std::string text;
  do {
    text += kDigits[id % kDigits.size()];
    id /= kDigits.size();
  } while (id != 0);
  return text;
}

std::uint64_t id_value(std::string_view text) {
  std::uint64_t id = 0;
  for (auto c = text.rbegin(); c != text.rend(); ++c) {
    const std::size_t digit = kDigits.find(*c);
    if (digit == kDigits.npos) reject("{} is no id; the database is damaged", excerpt(text));
    id = id * kDigits.size() + digit;
  }
  return id;
}

rocksdb::Options database_options() {
  rocksdb::Options options;
  options.info_log = std::make_shared<storage::NoLog>();
  options.max_open_files = 32;
  // The default drops all that follows a damaged byte in the log, and says nothing.
  options.wal_recovery_mode = rocksdb::WALRecoveryMode::kTolerateCorruptedTailRecords;
  return options;
}

void check(const rocksdb::Status& status, const std::filesystem::path& folder) {
  if (status.ok()) return;
  const std::string name = folder.filename();
  if (status.IsNoSpace()) fail(ErrorCode::disk_full, "cannot write {}; free some space", name);
  if (status.IsIOError()) fail(ErrorCode::io, "cannot use {}: {}", name, status.ToString());
  if (const auto release = writers_release(folder);
      release > std::pair(ROCKSDB_MAJOR, ROCKSDB_MINOR)) {
    fail(ErrorCode::bad_input,
         "{} was written by RocksDB {}.{}, and this build's {}.{} cannot read it ({}); save the "
         "atoms as Atomese text, or build with a newer RocksDB",
         folder.string(), release.first, release.second, ROCKSDB_MAJOR, ROCKSDB_MINOR,
         status.ToString());
  }
  fail(ErrorCode::bad_input,
       "{} is not a whole database ({}); use a copy made while OpenCog had "
       "it closed",
       folder.string(), status.ToString());
}

std::filesystem::path without_storage_scheme(const std::filesystem::path& name) {
  for (const std::string_view scheme : {"rocks://", "monospace://"}) {
    if (name.native().starts_with(scheme)) return name.native().substr(scheme.size());
  }
  return name;
}

bool is_database(const std::filesystem::path& folder) {
  std::error_code ignored;
  return std::filesystem::is_regular_file(folder / "CURRENT", ignored);
}

}  // namespace sheaf::formats
