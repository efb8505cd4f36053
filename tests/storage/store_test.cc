#include "storage/store.h"

#include <cmath>

#include "sheaf/maintenance.h"
#include "tests/storage/model.h"
#include "tests/support/support.h"

namespace sheaf::storage {
namespace {

double value_in(const std::map<Key, double>& table, Key key) {
  const auto found = table.find(key);
  return found == table.end() ? kNoMi : found->second;
}

bool same(double a, double b) { return a == b || (std::isnan(a) && std::isnan(b)); }

void expect_gets(const Generation& generation, Model& model, std::vector<Key> keys,
                 std::mt19937_64& random) {
  std::ranges::shuffle(keys, random);
  const std::vector<double> values = generation.get(Table::pairs, keys);
  for (std::size_t i = 0; i < keys.size(); ++i) {
    ASSERT_PRED2(same, values[i], value_in(model[Table::pairs], keys[i]));
  }
}

void expect_joined_scan(const Generation& generation, Model& model, KeyRange range,
                        std::size_t most) {
  auto next = model[Table::pairs].lower_bound(range.first);
  generation.scan_pairs(range, most, [&](const PairBatch& batch) {
    ASSERT_TRUE(!batch.keys.empty() && batch.keys.size() <= most);
    for (std::size_t i = 0; i < batch.keys.size(); ++i, ++next) {
      ASSERT_TRUE(batch.keys[i] == next->first && batch.counts[i] == next->second);
      ASSERT_PRED2(same, batch.mi[i], value_in(model[Table::mi], next->first));
      ASSERT_EQ(batch.dirty[i], model[Table::dirty].count(next->first));
    }
  });
  EXPECT_TRUE(next == model[Table::pairs].lower_bound(range.last));
}

void expect_pairs_of(const Generation& generation, Model& model, std::uint32_t word) {
  std::vector<Key> expected, found;
  for (const auto& [key, count] : model[Table::pairs]) {
    if (high_of(key) == word || low_of(key) == word) expected.push_back(key);
  }
  generation.scan_pairs_of(WordId{word}, [&](const PairBatch& batch) {
    for (std::size_t i = 0; i < batch.keys.size(); ++i) {
      found.push_back(batch.keys[i]);
      ASSERT_EQ(batch.counts[i], value_in(model[Table::pairs], batch.keys[i]));
      ASSERT_PRED2(same, batch.mi[i], value_in(model[Table::mi], batch.keys[i]));
      ASSERT_EQ(batch.dirty[i], model[Table::dirty].count(batch.keys[i]));
    }
  });
  EXPECT_EQ(found, expected);
}

// Commits of very different sizes, so that runs are logged and filed, and folded in every way.
void run_against_model(std::uint64_t seed, int commits, std::size_t largest) {
  SCOPED_TRACE(seed);
  std::mt19937_64 random(seed);
  const test::TempDir dir;
  auto store = Store::open(dir / "store");
  Model model;
  for (int i = 1; i <= commits; ++i) {
    if (random() % 25 == 0) Model(model).change(*store->begin(), random, largest);  // Abandoned.
    const auto commit = store->begin();
    const std::size_t most = i % 20 == 1 ? largest : std::size_t{4} << random() % 10;
    ASSERT_EQ(commit->finish(model.change(*commit, random, most)), i);
    if (i % 10 != 0) continue;

    const auto generation = i % 20 == 0 ? Generation::open(dir / "store") : store->current();
    ASSERT_TRUE(Model::of(*generation) == model);
    expect_gets(*generation, model, random_keys(random, 3000), random);
    const Key first = make_key(random() % 5, random() % 300);
    expect_joined_scan(*generation, model, {first, first + make_key(random() % largest, 7)},
                       1 + random() % 5000);
    for (const std::uint32_t word : {i % 7, 299 - i}) expect_pairs_of(*generation, model, word);
    if (i % 30 == 0) {
      store.reset();
      store = Store::open(dir / "store");
    }
  }
}

TEST(Store, AgreesWithAModelOverManyCommits) {
  for (int seed = 0; seed < (test::long_mode() ? 40 : 2); ++seed)
    run_against_model(seed, 120, 9000);
}

TEST(Store, AgreesWithAModelAcrossWavesAndFiles) {
  for (int seed = 0; seed < (test::long_mode() ? 8 : 1); ++seed)
    run_against_model(seed, 30, 500000);
}

TEST(Store, FindsAWordsPairsAtTheEdgesOfPagesWithinLongRows) {
  const test::TempDir dir;
  const auto store = Store::open(dir / "store");
  Model model;
  std::vector<Key> keys;
  for (const std::uint32_t row : {0, 1, 3, 4096, 9000}) {
    for (std::uint32_t column = 0; column < 10000; ++column) keys.push_back(make_key(row, column));
  }
  for (const Key key : keys) model[Table::pairs][key] = 1;
  const auto commit = store->begin();
  commit->put(Table::pairs, {keys, std::vector(keys.size(), 1.0)});
  commit->finish({});
  for (const std::uint32_t word : {0, 2, 3, 2287, 2288, 4095, 4096, 8192, 9999, 10000}) {
    expect_pairs_of(*store->current(), model, word);
  }
}

// Keys are multiples of 3, and each value is its key.
void expect_run_of(std::size_t size) {
  const test::TempDir dir;
  const auto store = Store::open(dir / "store");
  const auto commit = store->begin();
  for (std::size_t first = 0; first < size; first += 700000) {
    std::vector<Key> keys(std::min<std::size_t>(700000, size - first));
    for (std::size_t i = 0; i < keys.size(); ++i) keys[i] = 3 * (first + i);
    commit->put(Table::pairs, {keys, std::vector<double>(keys.begin(), keys.end())});
  }
  commit->finish({});
  snapshot(dir / "store", dir / "copy");

  const auto copy = Generation::open(dir / "copy");
  Key next = 0;
  copy->scan(Table::pairs, {}, SIZE_MAX, [&](const Batch& batch) {
    for (std::size_t i = 0; i < batch.keys.size(); ++i, next += 3) {
      if (batch.keys[i] != next || batch.values[i] != static_cast<double>(next)) FAIL() << next;
    }
  });
  EXPECT_EQ(next, 3 * size);
  EXPECT_THAT(copy->get(Table::pairs, std::array<Key, 4>{next - 3, next - 4, next, 0}),
              testing::ElementsAre(next - 3, testing::IsNan(), testing::IsNan(), 0));
}

TEST(Store, KeepsRunsThatJustFillAPageOrALevelOfTheIndex) {
  for (std::size_t size = 4096; size <= (test::long_mode() ? 1 << 28 : 1 << 20); size *= 256) {
    expect_run_of(size);
    expect_run_of(size + 1);
  }
}

}  // namespace
}  // namespace sheaf::storage
