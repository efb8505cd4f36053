#pragma once

#include <rocksdb/db.h>

#include <filesystem>
#include <memory>
#include <span>

#include "bench/peers/plain.h"

namespace sheaf::bench {

// RocksDB with one record for each pair.
class RecordStore {
 public:
  explicit RecordStore(const std::filesystem::path& folder);

  // As RocksDB advises for a bulk load: all cores write table files, which are then ingested.
  void ingest(std::span<const Pair> sorted);

  // All cores read a range of words each.
  std::vector<std::vector<Pair>> load(std::size_t words) const;

  // Adds one sentence to the counts and to `sums`, and saves its pairs with new MI and a sync.
  void count(std::span<const WordId> sentence, PlainSums& sums);

 private:
  std::filesystem::path folder_;
  rocksdb::Options options_;
  std::unique_ptr<rocksdb::DB> database_;
};

}  // namespace sheaf::bench
