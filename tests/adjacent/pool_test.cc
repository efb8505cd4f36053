// Adjacent pairs as a pool of the store.

#include <sstream>

#include "sheaf/formats.h"
#include "sheaf/maintenance.h"
#include "tests/adjacent/fixture.h"

namespace sheaf::test {
namespace {

using ::testing::HasSubstr;

class AdjacentPairs : public ::testing::Test {
 protected:
  Engine open(std::string_view name, const Rules& rules = {.adjacent = true}) {
    Engine engine = Engine::open(
        dir / name, {.observer = {.notice = [this](std::string_view line) { notices += line; }}});
    engine.set_rules(rules);
    return engine;
  }

  void count_random_text(Engine& engine, std::size_t sentences, std::size_t words = 60) {
    numbered_words(engine, words);
    const Text text = random_text(random, sentences, words);
    engine.count(text);
    std::vector<std::string> labels = labels_in(engine);
    const std::vector<WordId> map = engine.substitution_map();
    for (std::size_t id = 0; id < map.size(); ++id) labels[id] = labels[index_of(map[id])];
    add_bigrams(expected, text, labels);
  }

  TempDir dir;
  std::string notices;
  std::mt19937 random{5};
  Bigrams expected;
};

TEST_F(AdjacentPairs, AreOrderedAndFlatWhateverTheOtherRules) {
  Engine engine =
      open("s", {.window = 4, .weight = Weight::distance, .unordered = true, .adjacent = true});
  for (const std::size_t sentences : {1, 1, 30, 2000, 1}) {
    count_random_text(engine, sentences);
    ASSERT_EQ(adjacent_pairs_in(engine), expected);
  }
  EXPECT_EQ(engine.info().adjacent_pairs, expected.size());
  std::erase_if(expected, [](const auto& pair) { return pair.first.first != "w3"; });
  EXPECT_EQ(adjacent_pairs_in(engine, WordRange::only(WordId{3})), expected);
}

TEST_F(AdjacentPairs, OutgrowTheirTableOnASmallDeviceAndSurviveItsFailures) {
  for (const bool wide : {false, true}) {
    bool failing = false;
    std::size_t operations = 0, next_failure = 1;
    const auto fault = [&](gpu::Operation) { return failing && ++operations == next_failure; };
    Engine engine =
        open_with({}, {.device_memory = 4 << 20}, {.device_fault = fault, .wide = wide});
    engine.set_rules({.window = 1, .adjacent = true});
    expected.clear();
    numbered_words(engine, 3000);
    const Text text = random_text(random, 8000, 3000);
    add_bigrams(expected, text, labels_in(engine));
    engine.count(text);
    // Each try gets a little further into the flush before it fails.
    for (failing = true;; operations = 0, next_failure += 1 + next_failure / 8) {
      try {
        engine.info();
        break;
      } catch (const Error&) {
        ASSERT_EQ(operations, next_failure);
      }
    }
    failing = false;
    EXPECT_GT(next_failure, 20);
    EXPECT_TRUE(adjacent_pairs_in(engine) == expected);
  }
}

TEST_F(AdjacentPairs, AreCheckpointedVerifiedAndDumped) {
  for (int round = 0; round < 3; ++round) {
    Engine engine = open("s", {.adjacent = round == 0 ? std::optional(true) : std::nullopt});
    count_random_text(engine, 100);
    engine.close();
    ASSERT_EQ(adjacent_pairs_in(Reader::open(dir / "s")), expected);
  }
  EXPECT_EQ(verify(dir / "s").info.adjacent_pairs, expected.size());
  std::stringstream stream;
  dump(dir / "s", stream);
  EXPECT_EQ(restore(stream, dir / "copy").rules.adjacent, true);
  EXPECT_EQ(adjacent_pairs_in(Engine::open(dir / "copy")), expected);

  Engine imported = open("imported", {});
  const auto file = dir.write("s.dump", stream.str());
  formats::import_files(imported, {file});
  EXPECT_EQ(adjacent_pairs_in(imported), expected);
  formats::import_files(imported, {file}, {.again = true});
  for (auto& [pair, count] : expected) count *= 2;
  EXPECT_EQ(adjacent_pairs_in(imported), expected);
  EXPECT_EQ(notices, "");
}

TEST_F(AdjacentPairs, AreFixedByTheFirstCount) {
  Engine engine = open("s", {});
  engine.count_text("a b c");
  EXPECT_EQ(engine.info().rules.adjacent, false);
  EXPECT_TRUE(throws(ErrorCode::conflict, "adjacent",
                     [&] { engine.count_text("c d", {.rules = {.adjacent = true}}); }));
  EXPECT_EQ(engine.info().words, 3);
  EXPECT_TRUE(throws(ErrorCode::not_ready, "adjacent pairs", [&] { adjacent_pairs_in(engine); }));
}

TEST_F(AdjacentPairs, AreSubstitutedButNotTrimmed) {
  Engine engine = open("s", {.unordered = true, .adjacent = true});
  count_random_text(engine, 200);
  engine.trim_pairs({.min_count = 3});
  const WordId both = engine.intern_classes({{"both"}})[0];
  engine.set_memberships({{{WordId{0}, both}, {WordId{1}, both}}});
  engine.substitute();
  const auto mapped = [](const std::string& word) {
    return word == "w0" || word == "w1" ? "class:both" : word;
  };
  for (const auto& [pair, count] : std::exchange(expected, {})) {
    expected[{mapped(pair.first), mapped(pair.second)}] += count;
  }
  count_random_text(engine, 50);
  engine.close();
  EXPECT_EQ(adjacent_pairs_in(Reader::open(dir / "s")), expected);
}

TEST_F(AdjacentPairs, AreMergedByTheirWords) {
  Engine other = open("other");
  other.intern_words({{"w9", "w4", "new"}});
  count_random_text(other, 100);
  other.close();
  const Bigrams of_other = expected;
  Engine engine = open("s");
  count_random_text(engine, 100, 40);
  engine.merge(Reader::open(dir / "other"));
  EXPECT_EQ(adjacent_pairs_in(engine), expected);

  Engine copy = open("copy", {});
  copy.merge(Reader::open(dir / "other"));
  EXPECT_EQ(adjacent_pairs_in(copy), of_other);
  EXPECT_EQ(notices, "");
}

TEST_F(AdjacentPairs, AreRemovedWithTheirFile) {
  const auto first = dir.write("first", grammar_lines(1, 40));
  const auto second = dir.write("second", "a bird flew away .\n" + grammar_lines(2, 40));
  Engine engine = open("s");
  engine.count_files({first});
  expected = adjacent_pairs_in(engine);
  engine.count_files({second});
  ASSERT_NE(adjacent_pairs_in(engine), expected);
  engine.remove_files({second});
  EXPECT_EQ(adjacent_pairs_in(Reader::open(dir / "s")), expected);
}

TEST_F(AdjacentPairs, AreDroppedWithANoticeWhenPairsComeWithoutThem) {
  const auto counted = [&](std::string_view name, bool adjacent) {
    Engine engine = open(name, {.adjacent = adjacent});
    count_random_text(engine, 20);
    engine.checkpoint();
    return engine;
  };
  const auto expect_dropped = [&](Engine& engine, std::string_view name) {
    EXPECT_THAT(std::exchange(notices, ""), HasSubstr("dropped the adjacent pairs")) << name;
    engine.count_text("and more");
    engine.close();
    const Info info = verify(dir / name).info;
    EXPECT_EQ(info.rules.adjacent, false);
    EXPECT_EQ(info.adjacent_pairs, 0);
  };
  for (const bool ours : {false, true}) {
    const std::string name = ours ? "with" : "without";
    counted("other-" + name, !ours);
    Engine engine = counted(name, ours);
    engine.merge(Reader::open(dir / ("other-" + name)));
    expect_dropped(engine, name);
  }

  Engine engine = counted("imports", true);
  formats::import_files(engine, {dir.write("classes.csv", "word,class\nw1,noun\n")});
  EXPECT_ANY_THROW(formats::import_files(
      engine, {dir.write("good.csv", "left,right,count\nc,d,1\n"), dir / "missing.csv"}));
  EXPECT_GT(engine.info().adjacent_pairs, 0);
  formats::import_files(engine, {dir.write("pairs.csv", "left,right,count\na,b,2\n")});
  expect_dropped(engine, "imports");
}

}  // namespace
}  // namespace sheaf::test
