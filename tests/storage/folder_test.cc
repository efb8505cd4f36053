#include <numeric>

#include "storage/rocks/database.h"
#include "tests/storage/script.h"
#include "tests/support/support.h"

namespace sheaf::storage {
namespace {

namespace fs = std::filesystem;
using test::throws;

class StoreFolder : public testing::Test {
 protected:
  // Readers and writers alike, and neither changes a byte.
  void expect_refused(ErrorCode code, std::string_view part) const {
    const auto before = files_in(dir.path());
    EXPECT_TRUE(throws(code, part, [&] { Generation::open(path); }));
    EXPECT_TRUE(throws(code, part, [&] { Store::open(path); }));
    EXPECT_TRUE(files_in(dir.path()) == before);
  }

  const test::TempDir dir;
  const fs::path path = dir / "store";
};

TEST_F(StoreFolder, IsMadeWithItsParentsAndStartsAtGenerationZero) {
  const auto store = Store::open(dir / "a/b/store/");
  const Info info = Generation::open(dir / "a/b/store")->summary().info;
  EXPECT_EQ(info.generation, 0);
  EXPECT_EQ(info.format_version, kFormatVersion);
  EXPECT_EQ(store->begin()->finish({}), 1);
}

TEST_F(StoreFolder, IsNotMadeUnasked) {
  EXPECT_TRUE(throws(ErrorCode::not_found, "no store", [&] { Store::open(path, {false}); }));
  EXPECT_TRUE(throws(ErrorCode::not_found, "no store", [&] { Generation::open(path); }));
  EXPECT_TRUE(throws(ErrorCode::not_a_store, "empty", [&] { Store::open(dir.path(), {false}); }));
  EXPECT_TRUE(fs::is_empty(dir.path()));
}

TEST_F(StoreFolder, ThatHoldsSomethingElseIsLeftAlone) {
  dir.write("store/CURRENT", "another database");
  expect_refused(ErrorCode::not_a_store, "something else");
  fs::remove_all(path);
  dir.write("store", "a file");
  expect_refused(ErrorCode::not_a_store, "something else");
}

TEST_F(StoreFolder, OfANewerFormatIsRefusedByName) {
  play(script({10}), path);
  dir.write("store/sheaf.stamp", "sheafdb-format 7\nwhatever it holds by then\n");
  expect_refused(ErrorCode::newer_format, "has format 7, and this release reads up to format 2");
}

TEST_F(StoreFolder, HasOneWriterUnderAnyName) {
  auto first = Store::open(path);
  fs::create_directory_symlink(path, dir / "alias");
  EXPECT_TRUE(throws(ErrorCode::locked, "another writer", [&] { Store::open(path); }));
  EXPECT_TRUE(throws(ErrorCode::locked, "another writer", [&] { Store::open(dir / "alias"); }));
  EXPECT_EQ(first->begin()->finish({}), 1);
  const auto outlives = first->current();
  first.reset();
  EXPECT_EQ(Store::open(dir / "alias")->begin()->finish({}), 2);
}

TEST_F(StoreFolder, BehindItsStampIsDamaged) {
  play(script({10}), path);
  const Folder folder(path);
  folder.write_stamp({folder.read_stamp().identity, 2});
  expect_refused(ErrorCode::damaged, "checkpoint 2 was acknowledged");
  fs::remove_all(folder.database());
  expect_refused(ErrorCode::damaged, "is damaged");
}

TEST_F(StoreFolder, AheadOfItsStampIsValid) {
  play(script({10, 10}), path);
  const Folder folder(path);
  folder.write_stamp({folder.read_stamp().identity, 1});
  EXPECT_EQ(steps_in(*Generation::open(path)), 2);
  EXPECT_EQ(steps_in(*Store::open(path)->current()), 2);
  EXPECT_EQ(folder.read_stamp().generation, 2);
}

TEST_F(StoreFolder, WithAnotherStoresDatabaseIsDamaged) {
  play(script({10}), path);
  Folder(path).write_stamp({Stamp::fresh().identity, 1});
  expect_refused(ErrorCode::damaged, "belongs to another store");
  Folder(path).write_stamp({Stamp::fresh().identity, 0});
  expect_refused(ErrorCode::damaged, "belongs to another store");
}

TEST_F(StoreFolder, GivesBackTheSpaceOfWhatIsRewrittenErasedOrAbandoned) {
  const Step step = script({200000}).front();
  const auto& keys = step.records.at(Table::mi).first;
  const auto& mi = step.records.at(Table::mi).second;
  auto store = Store::open(path);
  const auto rewrite = [&] {
    auto commit = store->begin();
    commit->clear(Table::mi);
    commit->put(Table::mi, {keys, mi});
    return commit;
  };
  rewrite()->finish({});
  const auto once = bytes_in(path);
  for (int i = 0; i < 4; ++i) rewrite();
  for (int i = 0; i < 4; ++i) rewrite()->finish({});
  EXPECT_LT(bytes_in(path), once * 1.2);

  const auto commit = store->begin();
  commit->erase(Table::mi, keys);
  commit->finish({});
  EXPECT_LT(bytes_in(path), once * 0.3);
}

TEST_F(StoreFolder, WritesLittleForASmallChangeToALargeStore) {
  const Step step = script({300000}).front();
  const auto store = Store::open(path);
  step.commit(*store);
  const auto commit = store->begin();
  commit->put(Table::pairs, {std::vector<Key>{5, 6}, std::vector{1.0, 2.0}});
  commit->finish(step.summary);
  EXPECT_LT(commit->bytes_written(), 2000);
}

TEST_F(StoreFolder, IngestsFirstLoadsAndFoldsAndLogsChangesOfAnySize) {
  const auto store = Store::open(path);
  const auto commit_mi = [&](std::size_t count) {
    std::vector<Key> keys(count);
    std::iota(keys.begin(), keys.end(), 0);
    const auto commit = store->begin();
    commit->put(Table::mi, {keys, std::vector(count, 0.1 * static_cast<double>(count + 1))});
    commit->finish({});
    std::vector<bool> filed;
    const auto generation = Generation::open(path);
    for (const auto& run : generation->runs(Table::mi)) filed.push_back(run.filed);
    EXPECT_EQ(generation->get(Table::mi, keys).back(), 0.1 * static_cast<double>(count + 1));
    return filed;
  };
  EXPECT_THAT(commit_mi(500000), testing::ElementsAre(true));
  const auto once = bytes_in(path);
  EXPECT_THAT(commit_mi(400000), testing::ElementsAre(true, false));
  EXPECT_THAT(commit_mi(300000), testing::ElementsAre(true));
  EXPECT_LT(bytes_in(path), once * 1.2);
}

TEST_F(StoreFolder, WhoseLoggedRunHasItsRootButNotEveryPageIsRefusedByAWriter) {
  play(script({10000}), path);
  RunPlace first_page = Generation::open(path)->runs(Table::mi).back().place();
  first_page.pages = 1;
  Database database{Folder(path)};
  database.open(Database::Mode::write);
  database.remove({}, {&first_page, 1});
  database.close();
  const auto before = files_in(path);
  EXPECT_TRUE(throws(ErrorCode::damaged, "has lost pages", [&] { Store::open(path); }));
  EXPECT_TRUE(files_in(path) == before);
}

TEST_F(StoreFolder, GivesBackTheSpaceOfLargeLearnerStates) {
  const auto store = Store::open(path);
  constexpr std::size_t kState = 2 << 20;
  for (char filler = 'a'; filler < 'm'; ++filler) {
    store->begin()->finish({.learner_state = std::string(kState, filler)});
  }
  EXPECT_LT(bytes_in(path), 6 * kState);
}

TEST_F(StoreFolder, OfFormatOneKeepsImportedMiAndRaisesStaleMi) {
  for (const bool stale : {false, true}) {
    fs::remove_all(path);
    play({unordered_step_of_format_1(7, stale)}, path);
    const auto before = files_in(path);
    std::vector<double> scanned;
    Generation::open(path)->scan(Table::mi, {}, 1,
                                 [&](const Batch& mi) { scanned.push_back(mi.values[0]); });
    EXPECT_THAT(scanned, testing::ElementsAre(1, stale ? 8 : 7));
    EXPECT_TRUE(files_in(path) == before);
  }
}

TEST_F(StoreFolder, RefusesKeysThatDoNotRise) {
  const auto store = Store::open(path);
  for (const std::size_t fault : {1UL, 4096UL, 8192UL, 8999UL}) {
    std::vector<Key> keys(9000);
    std::iota(keys.begin(), keys.end(), 0);
    keys[fault] = keys[fault - 1];
    EXPECT_TRUE(throws(ErrorCode::invalid_argument, "must rise", [&] {
      const auto commit = store->begin();
      commit->put(Table::pairs, {keys, std::vector(keys.size(), 1.0)});
      commit->finish({});
    }));
  }
  EXPECT_EQ(Generation::open(path)->summary().info.generation, 0);
}

}  // namespace
}  // namespace sheaf::storage
