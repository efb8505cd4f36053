#include "tests/files/fixture.h"

namespace sheaf::test {
namespace {

class Removing : public StoreTest {
 protected:
  // What is left of `kept` and `gone` is `kept` alone, to the last bit of MI.
  void expect_only_kept(const View& view, const FileOptions& options = {}) {
    Engine expected = in_memory();
    expected.count_files({kept}, options);
    const Contents ours(view);
    const Contents theirs(expected);
    EXPECT_TRUE(ours.pairs == theirs.pairs);
    EXPECT_TRUE(std::ranges::equal(std::span(ours.words).first(theirs.words.size()), theirs.words));
    for (const Word& word : std::span(ours.words).subspan(theirs.words.size())) {
      EXPECT_EQ(word.count, 0) << word.text;
    }
    EXPECT_EQ(view.info().observations, expected.info().observations);
    ASSERT_EQ(view.inputs().size(), 1U);
    EXPECT_EQ(view.inputs()[0].name, kept);
  }

  const std::filesystem::path kept = dir.write("kept", random_lines(1, 300));
  const std::string gone = random_lines(2, 900) + "A novel word.\n";
};

TEST_F(Removing, LeavesTheStoreOfTheOtherFilesUnderAnyRules) {
  for (const Rules& rules : {Rules{}, Rules{.window = 3, .weight = Weight::distance},
                             Rules{.wall = true, .unordered = true}}) {
    std::filesystem::remove_all(dir / "store");
    open().count_files({kept, dir.write("gone", gone)}, {{.rules = rules}});
    EXPECT_EQ(open().remove_files({dir / "gone"}).sentences, 901U);
    expect_only_kept(Reader::open(dir / "store"), {{.rules = rules}});
    EXPECT_EQ(open().count_files({dir / "gone"}).sentences, 901U);
  }
}

TEST_F(Removing, ReplaysTheFlagsAndTheCutsOfAFileThatGrew) {
  Engine engine = in_memory();
  engine.count_files({kept});
  const FileOptions options{{.tokenized = true, .encoding = "latin1"}};
  std::string text = "caf\xE9 a,b\n" + gone;
  for (const char* growth : {"in mid-wo", "rd and line\n", "more\n"}) {
    engine.count_files({dir.write("log", text += growth)}, options);
  }
  engine.remove_files({dir.write("log", text + "not yet counted\n")});
  expect_only_kept(engine);
}

TEST_F(Removing, TakesOutWhatAStoppedRunHadCounted) {
  Engine engine = open();
  engine.count_files({kept});
  ASSERT_TRUE(is_stopped(
      2, [&] { engine.count_files({dir.write("gone", gone)}, {.checkpoint_tokens = 1000}); }));
  EXPECT_LT(engine.remove_files({Pipe(gone).path()}).sentences, 901U);
  expect_only_kept(engine);
}

TEST_F(Removing, TakesOutOneCountAtATime) {
  Engine engine = in_memory();
  engine.count_files({kept});
  engine.count_files({kept}, {.again = true});
  engine.remove_files({kept}, {}, MiPass::none);
  EXPECT_TRUE(engine.info().mi_stale);
  engine.compute_mi();
  expect_only_kept(engine);
}

TEST_F(Removing, IsRefusedWhereItCouldNotBeExact) {
  const auto other = dir.write("other", gone);
  const auto refuses = [&](std::string_view part, const std::function<void(Engine&)>& change) {
    Engine engine = in_memory();
    engine.count_files({kept});
    change(engine);
    return is_refused(engine, part, [&] { engine.remove_files({kept, other}); });
  };
  EXPECT_TRUE(refuses("has not counted", [](Engine&) {}));
  EXPECT_TRUE(refuses("trimmed", [&](Engine& engine) {
    engine.count_files({other});
    engine.trim_pairs({.min_count = 2});
  }));
  EXPECT_TRUE(refuses("substituted", [&](Engine& engine) {
    engine.count_files({other});
    const WordId word_class = engine.intern_classes(std::array<std::string, 1>{"C"})[0];
    engine.set_memberships(std::array{Membership{engine.lookup("word0"), word_class}});
    engine.substitute();
  }));
  EXPECT_TRUE(refuses("below 0", [&](Engine& engine) {
    engine.count_files({other});
    engine.set_pairs(std::array{Pair{engine.lookup("word0"), engine.lookup("word1"), 1}});
  }));
}

}  // namespace
}  // namespace sheaf::test
