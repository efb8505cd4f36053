// What a long run must not do. Cost is counted in bytes and operations, never in time.
#include <sys/resource.h>

#include "engine/state/core.h"
#include "sheaf/maintenance.h"
#include "tests/durability/trials.h"
#include "tests/storage/script.h"

namespace sheaf::test {
namespace {

// What an engine has asked of the disk and the device.
struct Work {
  std::size_t bytes_written = 0;
  std::size_t file_operations = 0;
  std::size_t launches = 0;

  Work operator-(const Work& earlier) const {
    return {bytes_written - earlier.bytes_written, file_operations - earlier.file_operations,
            launches - earlier.launches};
  }
};

class LongRun : public testing::Test {
 protected:
  Work work() const { return {bytes_written_, file_operations_, launches_}; }

  std::vector<WordId> intern(std::size_t count) {
    std::vector<std::string> texts(count);
    for (std::size_t i = 0; i < count; ++i) texts[i] = std::to_string(i);
    return engine.intern_words(texts);
  }

  void count(std::span<const WordId> sentence) {
    engine.count({sentence, std::array{static_cast<std::uint32_t>(sentence.size())}});
  }

  void checkpoint_with_mi() {
    engine.compute_mi(MiPass::dirty);
    engine.checkpoint();
  }

 private:
  detail::Seams meters() {
    return {watched_file_system([this](const FileOperation& operation) {
              bytes_written_ += operation.bytes.size();
              ++file_operations_;
              return Outcome::works;
            }),
            [this](gpu::Operation operation) {
              launches_ += operation == gpu::Operation::launch;
              return false;
            }};
  }

  std::atomic<std::size_t> bytes_written_ = 0;
  std::atomic<std::size_t> file_operations_ = 0;
  std::atomic<std::size_t> launches_ = 0;

 protected:
  const TempDir dir;
  Engine engine{std::make_unique<detail::Core>(dir.path(), OpenOptions{}, meters())};
};

TEST_F(LongRun, TheSamePairsThroughAThousandCheckpointsDoNotFillTheDisk) {
  const auto words = intern(100);
  std::vector<Pair> pairs(1000);
  for (int i = 0; i < 1000; ++i) pairs[i] = {words[i / 10], words[i * 7 % 100], 1.0 + i % 9};
  for (int i = 0; i < 1000; ++i) {
    engine.add_pairs(pairs);
    checkpoint_with_mi();
  }
  engine.close();
  const Info info = verify(dir.path()).info;
  EXPECT_TRUE(info.pairs == 1000 && info.generation == 1000);
  EXPECT_LT(storage::bytes_in(dir.path()), 4'000'000);
  if (long_mode()) fmt::print("{} bytes on disk\n", storage::bytes_in(dir.path()));
}

TEST_F(LongRun, TheLastTenthCostsAboutAsMuchAsTheFirst) {
  const auto words = intern(5000);
  std::mt19937_64 random(1);
  std::vector<Work> marks{work()};
  std::vector<std::vector<std::size_t>> bytes(10);  // Of each checkpoint.
  for (int tenth = 0; tenth < 10; ++tenth) {
    for (int i = 0; i < (long_mode() ? 200 : 16); ++i) {
      const Work before = work();
      std::vector<WordId> sentence(200);
      for (WordId& word : sentence) word = words[random() % words.size()];
      count(sentence);
      checkpoint_with_mi();
      bytes[tenth].push_back((work() - before).bytes_written);
    }
    std::ranges::sort(bytes[tenth]);
    marks.push_back(work());
  }
  const Work first = marks[1] - marks[0];
  const Work last = marks[10] - marks[9];
  EXPECT_LT(last.file_operations, 2 * first.file_operations);
  EXPECT_LT(last.launches, 2 * first.launches);
  // A growing table is rewritten each time it doubles, and RocksDB compacts when its threads get to
  // it. Any tenth may happen to hold those, so the median checkpoints are compared.
  const std::size_t median = bytes[0].size() / 2;
  EXPECT_LT(bytes[9][median], 2 * bytes[0][median]);
  // Those rewrites count here. If a checkpoint's cost followed the store's size, this would be 3.
  const std::size_t first_half = (marks[5] - marks[0]).bytes_written;
  const std::size_t second_half = (marks[10] - marks[5]).bytes_written;
  EXPECT_LT(second_half, 1.5 * first_half);
  if (!long_mode()) return;
  fmt::print("tenths {} and {} bytes, their median checkpoints {} and {}, halves {} and {}\n",
             first.bytes_written, last.bytes_written, bytes[0][median], bytes[9][median],
             first_half, second_half);
}

TEST_F(LongRun, BytesWrittenFollowChangedPairsAndNotTokens) {
  const auto words = intern(50000);
  count(words);
  checkpoint_with_mi();
  const auto bytes_for = [&](int repeats) {
    const Work before = work();
    for (int i = 0; i < repeats; ++i) count(std::span(words).first(300));
    checkpoint_with_mi();
    return (work() - before).bytes_written;
  };
  const std::size_t changed_pairs = 6 * 300 - 21;
  EXPECT_LT(bytes_for(1), 16 * changed_pairs);
  EXPECT_LT(bytes_for(2000), 16 * changed_pairs);
}

TEST_F(LongRun, AFullPassOfMiWritesNoValues) {
  const auto words = intern(2000);
  std::mt19937_64 random(1);
  std::vector<WordId> text(40000);
  for (WordId& word : text) word = words[random() % words.size()];
  count(text);
  engine.compute_mi(MiPass::all);
  engine.checkpoint();
  EXPECT_LT(verify(dir.path()).bytes, 2 * engine.info().pairs);

  const Work before = work();
  count(std::span(text).first(20));
  engine.compute_mi(MiPass::all);
  engine.checkpoint();
  EXPECT_LT((work() - before).bytes_written, 4000);
}

class OpenFileLimit {
 public:
  explicit OpenFileLimit(rlim_t most) {
    getrlimit(RLIMIT_NOFILE, &before_);
    const rlimit lower{most, before_.rlim_max};
    setrlimit(RLIMIT_NOFILE, &lower);
  }
  ~OpenFileLimit() { setrlimit(RLIMIT_NOFILE, &before_); }

 private:
  rlimit before_{};
};

TEST(Store, HoldsMoreFilesThanItsWriterMayOpen) {
  std::vector<Key> keys(10000);
  std::iota(keys.begin(), keys.end(), 0);
  const TempDir dir;
  std::optional<OpenFileLimit> limit(64);
  std::uint64_t written = 0;
  for (int i = 0; i < 22; ++i) {
    // Each open makes tables of the log. The runs shrink fast enough that none is folded.
    keys.resize(keys.size() * 7 / 10);
    const auto store = storage::Store::open(dir.path(), {true, FileFault::none()});
    const auto commit = store->begin();
    for (int table = 0; table < 9; ++table) {
      for (int part = 0; part < (i == 0 ? 4 : 1); ++part) {
        for (Key& key : keys) key += 10000;
        commit->put(static_cast<storage::Table>(table), {keys, std::vector(keys.size(), 0.1)});
      }
    }
    commit->finish({});
    if (i == 21) written = storage::fingerprint(*store->current());
  }
  EXPECT_TRUE(throws(ErrorCode::io, "ulimit -n", [&] { storage::Generation::open(dir.path()); }));
  limit.reset();
  EXPECT_EQ(storage::fingerprint(dir.path()), written);
}

}  // namespace
}  // namespace sheaf::test
