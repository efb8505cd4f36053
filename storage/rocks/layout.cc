#include "storage/rocks/layout.h"

#include <rocksdb/cache.h>
#include <rocksdb/sst_partitioner.h>
#include <rocksdb/table.h>

#include "storage/rocks/opening.h"

namespace sheaf::storage {
namespace {

constexpr std::array kFamilyNames{"default",   "words",    "pairs",  "mi",
                                  "disjuncts", "sections", "classes"};

template <class T>
std::string big_endian(T number) {
  std::string bytes(sizeof number, '\0');
  for (std::size_t i = sizeof number; i-- > 0; number >>= 8) bytes[i] = static_cast<char>(number);
  return bytes;
}

std::uint64_t number_of(std::string_view big_endian_bytes) {
  std::uint64_t number = 0;
  for (const char byte : big_endian_bytes) number = number << 8 | static_cast<std::uint8_t>(byte);
  return number;
}

// The store recovers by reopening, at a time of its own choosing.
class NoRecovery : public rocksdb::EventListener {
 public:
  void OnErrorRecoveryBegin(rocksdb::BackgroundErrorReason /*reason*/, rocksdb::Status /*error*/,
                            bool* auto_recovery) override {
    *auto_recovery = false;
  }
};

// Ends a table after a large logged run. Otherwise each compaction of the small runs that come and
// go behind it would write it again.
class CutAfterLargeRuns final : public rocksdb::SstPartitionerFactory {
 public:
  const char* Name() const override { return "CutAfterLargeRuns"; }
  std::unique_ptr<rocksdb::SstPartitioner> CreatePartitioner(
      const rocksdb::SstPartitioner::Context& /*context*/) const override {
    return std::make_unique<Cutter>();
  }

 private:
  struct Cutter final : rocksdb::SstPartitioner {
    const char* Name() const override { return "CutAfterLargeRuns"; }
    rocksdb::PartitionerResult ShouldPartition(const rocksdb::PartitionerRequest& at) override {
      const bool new_run =
          at.prev_user_key->difference_offset(*at.current_user_key) <= sizeof(RunPlace::id);
      return new_run && at.current_output_file_size >= 1 << 20 ? rocksdb::kRequired
                                                               : rocksdb::kNotRequired;
    }
    bool CanDoTrivialMove(const rocksdb::Slice& /*first*/,
                          const rocksdb::Slice& /*last*/) override {
      return true;
    }
  };
};

std::shared_ptr<rocksdb::TableFactory> table_factory() {
  rocksdb::BlockBasedTableOptions table;
  table.format_version = 5;  // Pinned, so that a newer RocksDB writes what an older one reads.
  table.checksum = rocksdb::kXXH3;
  // A file may be far larger than memory, so its index comes through the cache in parts.
  table.index_type = rocksdb::BlockBasedTableOptions::kTwoLevelIndexSearch;
  table.cache_index_and_filter_blocks = true;
  table.block_cache = rocksdb::NewLRUCache(8 << 20);
  return std::shared_ptr<rocksdb::TableFactory>(rocksdb::NewBlockBasedTableFactory(table));
}

}  // namespace

std::string commit_key(std::uint64_t generation) { return kCommitArea + big_endian(generation); }

std::string page_key(const RunPlace& run, std::uint32_t page) {
  return (run.filed ? kFiledArea : kLoggedArea) + big_endian(run.id) + big_endian(page);
}

RunPlace place_of(Family family, std::string_view last_key) {
  const auto page = number_of(last_key.substr(std::min(last_key.size(), 1 + sizeof(RunPlace::id))));
  return {number_of(last_key.substr(1, sizeof(RunPlace::id))), family,
          last_key.front() == kFiledArea, static_cast<std::uint32_t>(page + 1)};
}

rocksdb::Options rocks_options(rocksdb::Env* env) {
  rocksdb::Options options;
  options.env = env;
  options.info_log = std::make_shared<NoLog>();
  options.stats_dump_period_sec = 0;
  options.stats_persist_period_sec = 0;
  options.listeners.push_back(std::make_shared<NoRecovery>());
  options.max_bgerror_resume_count = 0;
  // Stops at a torn write. The stamp tells whether that lost anything acknowledged.
  options.wal_recovery_mode = rocksdb::WALRecoveryMode::kPointInTimeRecovery;

  // Large changes make few, large tables, since a reader holds each one open. Between commits,
  // Database::shorten_log keeps the log far below this.
  options.max_total_wal_size = 64 << 20;
  options.write_buffer_size = 32 << 20;
  options.max_manifest_file_size = 64 << 10;  // Every open replays it.
  options.allow_fallocate = false;
  options.arena_block_size = 64 << 10;
  options.max_write_buffer_number = 4;

  // Enough room is left under `ulimit -n 64`.
  options.max_open_files = 26;
  options.table_cache_numshardbits = 0;
  options.max_file_opening_threads = 1;

  // Filed runs land on level 1, the last, where they rest.
  options.num_levels = 2;
  options.level0_file_num_compaction_trigger = 2;
  options.ttl = 0;
  options.sst_partitioner_factory = std::make_shared<CutAfterLargeRuns>();
  options.compression = rocksdb::kNoCompression;  // Pages are already compact.
  options.table_factory = table_factory();
  return options;
}

std::vector<rocksdb::ColumnFamilyDescriptor> rocks_families(const rocksdb::Options& options) {
  std::vector<rocksdb::ColumnFamilyDescriptor> families;
  families.reserve(kFamilyNames.size());
  for (const char* name : kFamilyNames) families.emplace_back(name, options);
  return families;
}

}  // namespace sheaf::storage
