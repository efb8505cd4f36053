// Checkpoints and opening, beside RocksDB with one record for each pair.

#include <endian.h>
#include <fcntl.h>
#include <rocksdb/db.h>
#include <unistd.h>

#include <cstring>
#include <numeric>

#include "bench/plain_count.h"
#include "engine/state/core.h"

namespace sheaf::bench {
namespace {

namespace fs = std::filesystem;

const std::string kRecords = "RocksDB, a record a pair";

class RecordStore {
 public:
  explicit RecordStore(const fs::path& folder) {
    rocksdb::Options options;
    options.create_if_missing = true;
    options.compression = rocksdb::kLZ4Compression;
    rocksdb::DB* opened = nullptr;
    require(rocksdb::DB::Open(options, folder, &opened).ok(), "the peer opens");
    database_.reset(opened);
  }

  // Returns the bytes in its write batches.
  double save(std::span<const Pair> pairs) {
    double bytes = 0;
    for (std::size_t first = 0; first < pairs.size(); first += kBatch) {
      rocksdb::WriteBatch batch;
      for (const Pair& pair : pairs.subspan(first, std::min(kBatch, pairs.size() - first))) {
        const Key key = htobe64(make_key(pair.left, pair.right));
        const std::array value{pair.count, pair.mi};
        batch.Put({reinterpret_cast<const char*>(&key), sizeof key},
                  {reinterpret_cast<const char*>(&value), sizeof value});
      }
      rocksdb::WriteOptions options;
      options.sync = first + kBatch >= pairs.size();
      require(database_->Write(options, &batch).ok(), "the peer writes");
      bytes += batch.GetDataSize();
    }
    return bytes;
  }

  std::vector<Pair> load() const {
    std::vector<Pair> pairs;
    const std::unique_ptr<rocksdb::Iterator> record(database_->NewIterator({}));
    for (record->SeekToFirst(); record->Valid(); record->Next()) {
      Key key = 0;
      std::array<double, 2> value{};
      std::memcpy(&key, record->key().data(), sizeof key);
      std::memcpy(&value, record->value().data(), sizeof value);
      key = be64toh(key);
      pairs.push_back({WordId{high_of(key)}, WordId{low_of(key)}, value[0], value[1]});
    }
    return pairs;
  }

  void flush() { require(database_->Flush({}).ok(), "the peer flushes"); }

 private:
  static constexpr std::size_t kBatch = 1 << 16;
  std::unique_ptr<rocksdb::DB> database_;
};

ProfileStep step_of(const Engine& engine, std::string_view name) {
  for (const ProfileStep& step : engine.profile()) {
    if (step.name == name) return step;
  }
  return {};
}

double sync_seconds() {
  const int file = open(scratch("sync").c_str(), O_CREAT | O_WRONLY, 0600);
  const double seconds = median_seconds(
      21, [&] { require(write(file, "x", 1) == 1 && fsync(file) == 0, "the disk syncs"); });
  close(file);
  return seconds;
}

void report_one_sentence(Engine& engine, RecordStore& records) {
  const std::uint32_t length = 20;
  std::span<const WordId> sentence;
  std::size_t next = 0;
  const double ours = median_seconds(41, [&] {
    sentence = std::span(corpus().tokens).subspan(next += 1000, length);
    engine.count({sentence, {&length, 1}});
    engine.compute_mi(MiPass::dirty);
    engine.checkpoint();
  });
  std::vector<PairKey> keys;
  for (std::uint32_t i = 0; i < length; ++i) {
    for (std::uint32_t j = i + 1; j < length && j <= i + 6; ++j)
      keys.push_back({sentence[i], sentence[j]});
  }
  const std::vector<Pair> changed = engine.get_pairs(keys);
  report({"Count, dirty MI and checkpoint of one sentence", ours, 0, "",
          kRecords + ", the write alone", median_seconds(41, [&] { records.save(changed); })});
  report({"One sync of this disk", sync_seconds()});
}

BENCHMARK(whole) {
  const fs::path store = scratch("whole");
  std::optional<Engine> engine;
  const double save = median_seconds(
      3, [&] { engine->checkpoint(); },
      [&] {
        engine.reset();
        fs::remove_all(store);
        engine.emplace(counted_engine(store));
      });
  print_profile(*engine, "counting and a full checkpoint");
  const std::vector<Pair> pairs = all_pairs(*engine);
  const auto size = double(pairs.size());
  engine->close();
  const double bytes = folder_bytes(store);

  RecordStore records(scratch("records"));
  report({"Full checkpoint, with MI",
          save,
          size,
          "pairs",
          kRecords,
          seconds_of([&] { records.save(pairs); }),
          0,
          {.bus_bytes = 24 * size, .disk_bytes = bytes}});
  records.flush();
  report_size("Disk, with MI", bytes / size, "B/pair", kRecords,
              folder_bytes(scratch("records")) / size);

  std::vector<double> opens;
  for (int run = 0; run < 3; ++run) {
    engine.reset();
    engine.emplace(Engine::open(store, {.profile = true}));
    opens.push_back(step_of(*engine, "open store").seconds + step_of(*engine, "mirror").seconds);
  }
  print_profile(*engine, "opening");
  std::ranges::sort(opens);
  std::vector<Pair> loaded;
  const double load = seconds_of([&] { loaded = records.load(); });
  require(same_pairs(all_pairs(*engine), loaded) && same_pairs(loaded, pairs),
          "both load what they saved");
  report({"Open and mirror, context aside",
          opens[1],
          size,
          "pairs",
          kRecords,
          load,
          0,
          {.bus_bytes = 24 * size}});

  engine.reset();
  engine.emplace(Engine::open(store, open_options()));
  report_one_sentence(*engine, records);
  print_profile(*engine, "41 checkpoints of one sentence");
}

// The corpus in 65 parts, each about a novel.
BENCHMARK(increments) {
  constexpr std::size_t kParts = 65;
  Engine engine = Engine::open(scratch("increments"), {.profile = true});
  engine.intern_words(corpus().words);
  const std::span lengths(corpus().lengths);
  const WordId* tokens = corpus().tokens.data();
  double changed = 0;
  for (std::size_t part = 0; part < kParts; ++part) {
    const std::size_t first = lengths.size() * part / kParts;
    const auto some = lengths.subspan(first, lengths.size() * (part + 1) / kParts - first);
    const std::size_t size = std::accumulate(some.begin(), some.end(), std::size_t{0});
    engine.count({{tokens, size}, some});
    changed += engine.compute_mi(MiPass::dirty);
    engine.checkpoint();
    tokens += size;
  }
  const Info saved = Reader::open(scratch("increments")).info();
  require(saved.pairs == engine.info().pairs && saved.generation == kParts,
          "the store has every part");
  report_size("Checkpoint after each novel, folds included",
              step_of(engine, "store").bytes / changed, "B/changed pair",
              kRecords + ", without its compactions",
              RecordStore(scratch("sample")).save(std::vector<Pair>(1000)) / 1000);
}

}  // namespace
}  // namespace sheaf::bench
