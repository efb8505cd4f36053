// Faults of the file system, against the store alone.
#include "sheaf/maintenance.h"
#include "storage/rocks/folder.h"
#include "tests/durability/power_cuts.h"
#include "tests/durability/trials.h"
#include "tests/storage/script.h"

namespace sheaf::test {
namespace {

namespace fs = std::filesystem;
using storage::fingerprint;
using storage::Store;

// Runs are logged, filed, folded and collected, and RocksDB flushes, compacts and is reopened.
const std::vector<storage::Step>& steps() {
  static const auto script = storage::script({100, 40000, 28000, 28000, 28000, 100, 45000, 100});
  return script;
}

const std::vector<std::uint64_t>& expected() {
  static const auto prints = storage::fingerprints(steps());
  return prints;
}

class Writer {
 public:
  Writer(fs::path path, std::shared_ptr<rocksdb::FileSystem> files)
      : path_(std::move(path)), files_(std::move(files)) {}

  void close() { store_.reset(); }

  // Goes on from wherever the store stands.
  void run(const std::function<void(std::size_t)>& acknowledge = [](std::size_t) {}) {
    for (;;) {
      if (!store_) store_ = Store::open(path_, {.file_system = files_});
      const std::size_t taken = storage::steps_in(*store_->current());
      acknowledge(taken);
      if (taken == steps().size()) return;
      steps()[taken].commit(*store_);
      acknowledge(taken + 1);
      if (taken == 5) close();
    }
  }

 private:
  fs::path path_;
  std::shared_ptr<rocksdb::FileSystem> files_;
  std::unique_ptr<Store> store_;
};

void expect_whole(const fs::path& store, std::size_t acknowledged) {
  if (acknowledged == 0 && !is_store(store)) return;
  const auto generation = storage::Generation::open(store);
  const std::size_t taken = storage::steps_in(*generation);
  EXPECT_GE(taken, acknowledged);
  EXPECT_EQ(fingerprint(*generation), expected().at(taken));
}

void expect_finished(const fs::path& store) {
  EXPECT_EQ(fingerprint(store), expected().back());
  for (const auto& [name, size] : storage::Folder(store).database_files()) {
    EXPECT_FALSE(name.ends_with(".run")) << name;
  }
}

class FileFaults : public testing::TestWithParam<FileFault::Kind> {};

TEST_P(FileFaults, LoseNothingAcknowledgedAndARerunEndsTheSame) {
  FileFault never(GetParam(), SIZE_MAX);
  const TempDir unbroken;
  Writer(unbroken / "store", never.file_system()).run();
  std::size_t failures = 0;
  at_points(never.operations(), 14, [&](std::size_t nth) {
    const TempDir dir;
    FileFault fault(GetParam(), nth);
    Writer writer(dir / "store", fault.file_system());
    std::size_t acknowledged = 0;
    const auto failure = failure_of([&] { writer.run([&](auto taken) { acknowledged = taken; }); });
    expect_at_most(failure, {code_of(GetParam())});
    failures += failure.has_value();
    // A fault for good ends the process. After the others, the same Store goes on.
    if (GetParam() == FileFault::for_good) writer.close();
    expect_whole(dir / "store", acknowledged);
    fault.heal();
    if (failure_of([&] { writer.run(); })) writer.run();  // A background job may have failed too.
    expect_finished(dir / "store");
  });
  EXPECT_GT(failures, 0);
}

// The second commit waits for a flush, and the third for a compaction.
TEST_P(FileFaults, LoseNothingOfALargeLoggedChange) {
  const std::array states{std::string("small"), std::string(2 << 20, 'x'), std::string("again")};
  const auto run = [&](const fs::path& path, std::shared_ptr<rocksdb::FileSystem> files,
                       std::size_t& taken) {
    const auto store = Store::open(path, {true, std::move(files)});
    for (; taken < states.size(); ++taken) {
      const auto commit = store->begin();
      commit->clear(storage::List::inputs);
      commit->append_inputs(std::vector(taken == 1 ? 70 : 1, std::string(64 << 10, 'y')));
      commit->finish({.learner_state = states[taken]});
    }
  };
  FileFault never(GetParam(), SIZE_MAX);
  std::size_t taken = 0;
  run(TempDir().path(), never.file_system(), taken);
  at_points(never.operations(), 20, [&](std::size_t nth) {
    const TempDir dir;
    FileFault fault(GetParam(), nth);
    taken = 0;
    expect_at_most(failure_of([&] { run(dir.path(), fault.file_system(), taken); }),
                   {code_of(GetParam())});
    if (taken > 0) {
      const auto generation = storage::Generation::open(dir.path());
      const std::size_t found = generation->summary().info.generation;
      EXPECT_GE(found, taken);
      EXPECT_TRUE(generation->summary().learner_state == states.at(found - 1));
      EXPECT_EQ(generation->inputs().size(), found == 2 ? 70 : 1);
    }
    run(dir.path(), FileFault::none(), taken);
    EXPECT_EQ(storage::Generation::open(dir.path())->summary().learner_state, "again");
  });
}

INSTANTIATE_TEST_SUITE_P(Store, FileFaults, each_file_fault(), name_of_fault);

TEST(Store, SurvivesAPowerCutAtAnyPoint) {
  const TempDir root;
  PowerCuts cuts(root.path());
  Writer(root / "store", cuts.file_system()).run([&](auto taken) { cuts.acknowledge(taken); });
  at_points(cuts.size(), 40, [&](std::size_t cut) {
    const TempDir dir;
    expect_whole(dir / "store", cuts.replay(cut, dir.path()));
    Writer(dir / "store", FileFault::none()).run();
    expect_finished(dir / "store");
  });
}

TEST(Store, StaysReadableByItsWriterOnAFullDisk) {
  const TempDir dir;
  std::atomic<bool> full = false;
  const auto store =
      Store::open(dir.path(), {true, watched_file_system([&](const auto& operation) {
                                 const bool writes = operation.kind == FileOperation::append;
                                 return full && writes ? Outcome::no_space : Outcome::works;
                               })});
  steps()[0].commit(*store);
  full = true;
  for (int i = 0; i < 3; ++i) {
    EXPECT_TRUE(throws(ErrorCode::disk_full, "disk is full", [&] { steps()[1].commit(*store); }));
    EXPECT_EQ(fingerprint(*store->current()), expected()[1]);
  }
  full = false;
  steps()[1].commit(*store);
  EXPECT_EQ(fingerprint(dir.path()), expected()[2]);
}

TEST(Store, LogsALargeChangeInBoundedBatches) {
  const TempDir dir;
  std::vector<std::size_t> writes;
  const auto note_write = [&](const FileOperation& operation) {
    if (operation.path.extension() == ".log") writes.push_back(operation.bytes.size());
    return Outcome::works;
  };
  auto store = Store::open(dir.path(), {true, watched_file_system(note_write)});
  std::vector<Key> keys(200000);
  std::iota(keys.begin(), keys.end(), 0);
  for (const double mi : {0.1, 0.2}) {
    const auto commit = store->begin();
    commit->put(storage::Table::mi, {keys, std::vector(keys.size(), mi)});
    commit->finish({});
  }
  store.reset();
  // The second commit alone, at about 7 bytes a value.
  EXPECT_NEAR(std::accumulate(writes.begin(), writes.end(), 0.0), 7.0 * keys.size(), 100000);
  EXPECT_LT(std::ranges::max(writes), 300000);
}

TEST(Reader, OnlyReadsAndGivesTheRightDataOrAnError) {
  const TempDir dir;
  Writer(dir.path(), FileFault::none()).run();
  const auto read = [&](std::shared_ptr<rocksdb::FileSystem> files) {
    const storage::Folder folder(dir.path(), std::move(files));
    EXPECT_EQ(fingerprint(*storage::Generation::open(folder)), expected().back());
  };
  std::size_t reads = 0;
  read(watched_file_system([&](const FileOperation& operation) {
    EXPECT_EQ(operation.kind, FileOperation::read) << operation.path;
    ++reads;
    return Outcome::works;
  }));
  at_points(reads, 40, [&](std::size_t nth) {
    FileFault fault(FileFault::once, nth);
    expect_at_most(failure_of([&] { read(fault.file_system()); }), {ErrorCode::io});
  });
}

TEST(Reader, ReadsOneRowWithoutLoadingTheRest) {
  const TempDir dir;
  Writer(dir.path(), FileFault::none()).run();
  FileFault reads(FileFault::once, SIZE_MAX);
  const auto generation =
      storage::Generation::open(storage::Folder(dir.path(), reads.file_system()));
  const auto cost = [&](KeyRange range) {
    const std::size_t before = reads.operations();
    generation->scan_pairs(range, 1000, [](const storage::PairBatch&) {});
    return reads.operations() - before;
  };
  EXPECT_LT(3 * cost(KeyRange::of(WordRange::only(WordId{300}))), cost({}));
}

}  // namespace
}  // namespace sheaf::test
