// Opening, checkpoints, closing, labels and merging.

#include <sys/wait.h>
#include <unistd.h>

#include "sheaf/maintenance.h"
#include "tests/engine/fixtures.h"

namespace sheaf::test {
namespace {

using ::testing::ElementsAre;

class Life : public ::testing::Test {
 protected:
  // A store with one count of each pair of neighbours among `words`.
  Reader store_of(const std::string& name, const std::vector<std::string>& words,
                  const Rules& rules = {}) {
    Engine made = Engine::open(folder / name);
    made.set_rules(rules);
    made.count(Text{made.intern_words(words), {std::uint32_t(words.size())}}, {.window = 1});
    made.close();
    return Reader::open(folder / name);
  }

  static double count_of(const View& view, const char* left, const char* right) {
    return view.get_pairs({{{view.lookup(left), view.lookup(right)}}})[0].count;
  }

  TempDir folder;
  Engine engine = Engine::open(folder / "store");
};

TEST_F(Life, ACheckpointWithoutChangesKeepsTheGeneration) {
  EXPECT_EQ(engine.checkpoint(), 1);
  EXPECT_EQ(engine.checkpoint(), 1);
  engine.set_learner_state(std::string("a\0b", 3));
  EXPECT_EQ(engine.checkpoint(), 2);
  engine.close();
  engine = Engine::open(folder / "store");
  EXPECT_EQ(engine.checkpoint(), 2);
  EXPECT_EQ(engine.learner_state(), std::string("a\0b", 3));
}

TEST_F(Life, AFailedTransactionGoesBackToItsLastCheckpoint) {
  EXPECT_THROW(engine.atomically([&] {
    engine.intern_words({{"kept"}});
    engine.checkpoint();
    engine.intern_words({{"dropped"}});
    throw std::logic_error("on purpose");
  }),
               std::logic_error);
  EXPECT_THAT(engine.find_words({{"kept", "dropped"}}), ElementsAre(WordId{0}, kNoWord));
}

TEST_F(Life, AClosedEngineRefusesCallsAndFreesTheStore) {
  EXPECT_TRUE(throws(ErrorCode::invalid_argument, "callback",
                     [&] { engine.atomically([&] { engine.close(); }); }));
  engine.close();
  EXPECT_TRUE(throws(ErrorCode::closed, "closed", [&] { engine.info(); }));
  EXPECT_EQ(Engine::open(folder / "store").info().generation, 1);
}

TEST_F(Life, AFailedStartInTheBackgroundReachesEachCallThatNeedsTheDevice) {
  Engine late = Engine::in_memory({.device = "no such:device", .start_in_background = true});
  numbered_words(late, 2);
  for (int call = 0; call < 2; ++call) {
    EXPECT_TRUE(throws(ErrorCode::no_device, "list_devices()", [&] { late.compute_mi(); }));
  }
}

TEST_F(Life, AForkedChildIsRefusedAndCanDropTheEngine) {
  const pid_t child = fork();
  if (child == 0) {
    const bool refused = throws(ErrorCode::forked, "fork", [&] { engine.checkpoint(); });
    { const Engine dropped = std::move(engine); }
    _exit(refused ? 0 : 1);
  }
  int status = -1;
  waitpid(child, &status, 0);
  EXPECT_EQ(status, 0);
  EXPECT_EQ(engine.checkpoint(), 1);
}

TEST_F(Life, LabelsTellClassesFromWordsThatLookLikeThem) {
  engine.set_rules({.letter_case = Case::lower});
  const std::vector<std::string> texts{"class:x", "\\class:x", "\\", "x", "it's"};
  engine.intern_words(texts);
  engine.intern_classes({{"x", "X"}});
  std::uint32_t id = 0;
  for (const Word& word : engine.words()) EXPECT_EQ(engine.lookup(label_of(word)), WordId{id++});
  EXPECT_EQ(engine.lookup("IT’S"), WordId{4});
  EXPECT_TRUE(throws(ErrorCode::not_found, "no word 'y'", [&] { engine.lookup("y"); }));
}

TEST_F(Life, MergeMatchesWordsByTheirText) {
  engine.merge(store_of("one", {"a", "b", "c"}, {.unordered = true}));
  engine.merge(store_of("two", {"d", "c", "b"}, {.unordered = true}));
  engine.close();
  const Reader merged = Reader::open(folder / "store");
  EXPECT_EQ(count_of(merged, "b", "c"), 2);
  EXPECT_EQ(count_of(merged, "c", "d"), 1);
  EXPECT_EQ(merged.words()[1], (Word{"b", false, 2, 3, 3}));
  EXPECT_FALSE(verify(folder / "store").info.mi_stale);
}

TEST_F(Life, MergeRefusesOtherRulesAndChangesNothing) {
  engine.merge(store_of("one", {"a", "b"}));
  const Reader other = store_of("two", {"c", "d"}, {.weight = Weight::distance});
  EXPECT_TRUE(throws(ErrorCode::conflict, "the other store asks for `weight = distance`",
                     [&] { engine.merge(other); }));
  EXPECT_EQ(engine.info().words, 2);
}

}  // namespace
}  // namespace sheaf::test
