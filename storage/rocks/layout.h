// How a store lies in RocksDB: its keys, column families and options.
#pragma once

#include <rocksdb/db.h>

#include "storage/runs/run.h"

namespace sheaf::storage {

// The first byte of a key. Filed runs share no key range with what went through the log, so that
// ingesting one needs no flush, no compaction rewrites it, and it is dropped by deleting its file.
inline constexpr char kCommitArea = 'c';
inline constexpr char kFiledArea = 'f';
inline constexpr char kLoggedArea = 'l';

std::string commit_key(std::uint64_t generation);
std::string page_key(const RunPlace& run, std::uint32_t page);

// The run that has this key as its last.
RunPlace place_of(Family family, std::string_view last_key);

rocksdb::Options rocks_options(rocksdb::Env* env);
std::vector<rocksdb::ColumnFamilyDescriptor> rocks_families(const rocksdb::Options& options);

// Visits each key of an area with its value.
template <class Visit>
rocksdb::Status visit_area(rocksdb::Iterator& cursor, char area, const Visit& visit) {
  for (cursor.Seek({&area, 1}); cursor.Valid() && cursor.key().starts_with({&area, 1});
       cursor.Next()) {
    visit(cursor.key().ToStringView(), cursor.value().ToStringView());
  }
  return cursor.status();
}

}  // namespace sheaf::storage
