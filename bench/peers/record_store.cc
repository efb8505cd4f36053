#include "bench/peers/record_store.h"

#include <endian.h>
#include <rocksdb/sst_file_writer.h>

#include <array>
#include <cstring>

#include "base/parallel.h"
#include "bench/harness.h"
#include "storage/rocks/opening.h"

namespace sheaf::bench {
namespace {

using CountAndMi = std::array<double, 2>;

void require_ok(const rocksdb::Status& status) {
  if (!status.ok()) require(false, "RocksDB succeeds: " + status.ToString());
}

template <class T>
rocksdb::Slice slice_of(const T& value) {
  return {reinterpret_cast<const char*>(&value), sizeof value};
}

template <class T>
T value_in(rocksdb::Slice bytes) {
  T value{};
  std::memcpy(&value, bytes.data(), sizeof value);
  return value;
}

Key record_key(const Pair& pair) { return htobe64(make_key(pair.left, pair.right)); }

}  // namespace

RecordStore::RecordStore(const std::filesystem::path& folder) : folder_(folder) {
  options_.create_if_missing = true;
  options_.compression = rocksdb::kLZ4Compression;
  storage::OpenHandle opened{};
  require_ok(rocksdb::DB::Open(options_, folder, &opened));
  database_ = storage::owner_of(opened);
}

void RecordStore::ingest(std::span<const Pair> sorted) {
  std::vector<std::string> files(std::min<std::size_t>(core_count(), sorted.size()));
  parallel_for(files.size(), [&](std::size_t part) {
    rocksdb::SstFileWriter writer({}, options_);
    require_ok(writer.Open(files[part] = folder_ / ("part" + std::to_string(part))));
    const std::size_t end = sorted.size() * (part + 1) / files.size();
    for (std::size_t i = sorted.size() * part / files.size(); i < end; ++i) {
      const CountAndMi value{sorted[i].count, sorted[i].mi};
      require_ok(writer.Put(slice_of(record_key(sorted[i])), slice_of(value)));
    }
    require_ok(writer.Finish());
  });
  rocksdb::IngestExternalFileOptions options;
  options.move_files = true;
  options.write_global_seqno = false;
  require_ok(database_->IngestExternalFile(files, options));
}

std::vector<std::vector<Pair>> RecordStore::load(std::size_t words) const {
  constexpr std::uint32_t kWordsInRange = 64;
  std::vector<std::vector<Pair>> ranges(words / kWordsInRange + 1);
  parallel_for(ranges.size(), [&](std::size_t range) {
    rocksdb::ReadOptions options;
    options.fill_cache = false;
    const std::unique_ptr<rocksdb::Iterator> record(database_->NewIterator(options));
    const auto first = static_cast<std::uint32_t>(range * kWordsInRange);
    for (record->Seek(slice_of(htobe64(make_key(first, 0U)))); record->Valid(); record->Next()) {
      const Key key = be64toh(value_in<Key>(record->key()));
      if (high_of(key) >= first + kWordsInRange) break;
      const auto [count, mi] = value_in<CountAndMi>(record->value());
      ranges[range].push_back({WordId{high_of(key)}, WordId{low_of(key)}, count, mi});
    }
    require_ok(record->status());
  });
  return ranges;
}

void RecordStore::count(std::span<const WordId> sentence, PlainSums& sums) {
  PlainTable added(kWindow * sentence.size());
  for_each_observation(sentence, [&](WordId left, WordId right) {
    added.add(make_key(left, right), 1);
    sums.add({left, right, 1});
  });
  rocksdb::WriteBatch batch;
  for (Pair pair : std::move(added).pairs()) {
    const Key key = record_key(pair);
    std::string old;
    const rocksdb::Status status = database_->Get({}, slice_of(key), &old);
    if (!status.IsNotFound()) require_ok(status);
    if (status.ok()) pair.count += value_in<CountAndMi>(old)[0];
    require_ok(batch.Put(slice_of(key), slice_of(CountAndMi{pair.count, sums.mi(pair)})));
  }
  rocksdb::WriteOptions options;
  options.sync = true;
  require_ok(database_->Write(options, &batch));
}

}  // namespace sheaf::bench
