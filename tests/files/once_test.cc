// Without `again`, no call adds text that the store already has.

#include "tests/files/fixture.h"
#include "tests/text/pack.h"

namespace sheaf::test {
namespace {

using ::testing::HasSubstr;

class Once : public StoreTest {
 protected:
  Contents once(const std::string& text) {
    Engine expected = in_memory();
    expected.count_files({dir.write("expected", text)});
    return Contents(expected);
  }

  static std::string edited(std::string text) { return text.insert(text.size() / 3, "typo"); }

  const std::string book = random_lines(1, 2000);
  const std::string more = random_lines(2, 300);
};

TEST_F(Once, AKilledPipeResumes) {
  const std::string packed = pack("raw", "gzip", {{"book", book}});
  const FileOptions options{.checkpoint_tokens = 1000};
  {
    Engine killed = open();
    ASSERT_TRUE(is_stopped(3, [&] { killed.count_files({Pipe(packed).path()}, options); }));
  }
  Engine engine = open();
  ASSERT_GT(engine.info().observations, 0);
  EXPECT_FALSE(engine.inputs().at(0).finished);
  EXPECT_LT(engine.count_files({Pipe(book).path()}, options).sentences, 2000U);
  EXPECT_EQ(Contents(engine), once(book));
}

TEST_F(Once, AFinishedPipeThatComesAgainIsRefusedAndAGrownOneContinues) {
  Engine engine = in_memory();
  engine.count_files({Pipe(book).path()});
  EXPECT_TRUE(is_refused(engine, "again", [&] { engine.count_files({Pipe(book).path()}); }));
  EXPECT_EQ(engine.count_files({dir.write("saved", book)}).skipped, 1U);
  EXPECT_EQ(engine.count_files({Pipe(book + more).path()}).sentences, 300U);
  EXPECT_EQ(Contents(engine), once(book + more));
  EXPECT_EQ(engine.count_files({Pipe(book).path()}, {.again = true}).sentences, 2000U);
}

TEST_F(Once, AnEditedFileIsRefusedUntilItsOldTextIsOut) {
  Engine engine = open();
  engine.count_files({dir.write("a", book)});
  const Paths paths = {dir.write("new", more), dir.write("a", edited(book))};
  for (const char* way_out : {"remove_files", "again"}) {
    EXPECT_TRUE(is_refused(engine, way_out,
                           [&] { engine.count_files(paths, {.checkpoint_tokens = 100}); }));
  }
  engine.remove_files({dir.write("old", book)});
  EXPECT_EQ(engine.count_files(paths).sentences, 2300U);
}

TEST_F(Once, AnEditIsNoticedUnderANameThatWasOnlySkipped) {
  open().count_files({dir.write("a", book)});
  std::filesystem::rename(dir / "a", dir / "b");
  open().count_files({dir / "b"});
  Engine engine = open();
  EXPECT_TRUE(
      is_refused(engine, "edited", [&] { engine.count_files({dir.write("b", edited(book))}); }));
}

TEST_F(Once, AnEditThatWasAddedWithAgainIsSkippedFromThenOn) {
  Engine engine = in_memory();
  engine.count_files({dir.write("a", book)});
  engine.count_files({dir.write("a", edited(book))}, {.again = true});
  EXPECT_EQ(engine.count_files({dir / "a"}).skipped, 1U);
  EXPECT_EQ(engine.count_files({dir.write("a", edited(book) + more)}).sentences, 300U);
}

TEST_F(Once, AStoppedAgainRunResumesAfterAnotherHasEnded) {
  Engine engine = open();
  const Paths paths = {dir.write("note", "a b"), dir.write("book", book)};
  const FileOptions again{.again = true, .checkpoint_tokens = 1000};
  ASSERT_TRUE(is_stopped(3, [&] { engine.count_files(paths, again); }));
  engine.count_files({dir.write("other", "c d")}, again);
  EXPECT_LT(engine.count_files(paths, again).sentences, 2000U);
  EXPECT_EQ(count_of(engine, "a", "b"), 1);
}

TEST_F(Once, ATinyInputThatBeginsAFileHidesNoEdit) {
  Engine engine = in_memory();
  engine.count_files({dir.write("a", "\n" + book), dir.write("z", "\n")});
  EXPECT_TRUE(is_refused(engine, "edited",
                         [&] { engine.count_files({dir.write("a", "\n" + edited(book))}); }));
}

TEST_F(Once, AnotherEncodingIsRefusedAfterGrowthAndInAMerge) {
  const FileOptions latin1{{.encoding = "latin1"}};
  Engine engine = in_memory();
  engine.count_files({dir.write("a", "café\n")});
  open().count_files({dir / "a"}, latin1);
  EXPECT_TRUE(is_refused(engine, "again", [&] { engine.merge(Reader::open(dir / "store")); }));
  EXPECT_TRUE(is_refused(engine, "encoding",
                         [&] { engine.count_files({dir.write("a", "café\nolé\n")}, latin1); }));
}

TEST_F(Once, ALogAndItsBackupCountOnceInAnArchiveAndAfterAStop) {
  Engine packed = in_memory();
  packed.count_files(
      {dir.write("a.tar", pack("ustar", nullptr, {{"log", book + more}, {"old", book}}))});
  EXPECT_EQ(Contents(packed), once(book + more));

  Engine engine = open();
  const Paths paths = {dir.write("log", book + more), dir.write("old", book)};
  ASSERT_TRUE(is_stopped(2, [&] { engine.count_files(paths, {.checkpoint_tokens = 1000}); }));
  engine.count_files(paths);
  EXPECT_EQ(Contents(engine), once(book + more));
}

TEST_F(Once, AReusedNameWithNewTextIsNewAndRepeatsWithinAnInputStay) {
  Engine engine = in_memory();
  engine.count_files({dir.write("a", book)});
  EXPECT_EQ(engine.count_files({dir.write("a", more + more)}).sentences, 600U);
  for (const double count : {1, 2}) {
    engine.count_text("in memory");
    EXPECT_EQ(count_of(engine, "in", "memory"), count);
  }
}

TEST_F(Once, TheSameFileReadInAnotherWayIsRefused) {
  Engine engine = in_memory();
  engine.count_files({dir.write("a", "café au lait")});
  EXPECT_TRUE(is_refused(engine, "raw", [&] { engine.count_files({dir / "a"}, kTokenized); }));
  EXPECT_TRUE(is_refused(engine, "encoding",
                         [&] { engine.count_files({dir / "a"}, {{.encoding = "latin1"}}); }));
}

TEST_F(Once, ALogAndItsBackupGiveOnlyTheNewLinesInEitherOrder) {
  for (const char* backup : {"log.bak", "log.txt.1"}) {
    for (const bool counted_before : {true, false}) {
      const TempDir logs;
      Engine engine = in_memory();
      if (counted_before) engine.count_files({logs.write("log.txt", book)});
      logs.write(backup, book);
      logs.write("log.txt", book + more);
      engine.count_files({logs.path()});
      EXPECT_EQ(Contents(engine), once(book + more)) << backup << counted_before;
    }
  }
}

TEST_F(Once, ALogThatEndedInMidLineHasGrownUnderAnotherName) {
  Engine engine = in_memory();
  engine.count_files({dir.write("log", book + "half a")});
  EXPECT_EQ(engine.count_files({dir.write("log.1", book + "half a line ends")}).tokens, 2U);
  EXPECT_EQ(count_of(engine, "half", "a"), 1);
  EXPECT_THAT(notices, HasSubstr("has grown"));
}

TEST_F(Once, ACheckpointFromACallbackIsRefused) {
  Engine engine = open();
  std::size_t refusals = 0;
  on_progress = [&](const Progress& progress) {
    if (progress.stage != "counting") return true;
    EXPECT_THROW(engine.checkpoint(), Error);
    return ++refusals < 4;
  };
  const auto count = [&] {
    engine.count_files({dir.write("a", book)}, {.checkpoint_tokens = 1000});
  };
  EXPECT_TRUE(throws(ErrorCode::cancelled, "", count));
  on_progress = {};
  engine.close();
  engine = open();
  count();
  EXPECT_EQ(Contents(engine), once(book));
}

TEST_F(Once, LearningAgainAfterASubstitutionParsesNothing) {
  Engine engine = open();
  const Paths paths = {dir.write("a", book)};
  const LearnOptions options{.cluster = {.classes = 3}};
  const auto observed = [&] {
    double total = 0;
    for (const auto& [section, count] : Contents(engine).sections) total += count;
    return total;
  };
  engine.learn(paths, options);
  const double sections = observed();
  engine.substitute();
  EXPECT_EQ(engine.learn(paths, options).parsed.inputs, 0U);
  EXPECT_EQ(observed(), sections);
}

TEST_F(Once, AFurtherRoundDropsNoSectionsUnasked) {
  const auto a = dir.write("a", book);
  const auto b = dir.write("b", more);
  for (const bool replace : {false, true}) {
    Engine engine = in_memory();
    LearnOptions options{.cluster = {.classes = 3}};
    engine.learn({a}, options);
    options.rounds = 2;
    EXPECT_TRUE(is_refused(engine, a.string(), [&] { engine.learn({b}, options); }));
    options.replace = replace;
    EXPECT_EQ(engine.learn(replace ? Paths{b} : Paths{a, b}, options).parsed.sentences,
              replace ? 300U : 2300U);
    EXPECT_EQ(engine.info().substitutions, 1U);
  }
}

TEST_F(Once, StoresThatShareTextAreNotMerged) {
  open("short").count_files({dir.write("a", book)});
  open("grown").count_files({dir.write("renamed", book + more)});
  open("edited").count_files({dir.write("a", edited(book))});
  for (const auto& [ours, theirs] :
       {std::pair("short", "grown"), {"grown", "short"}, {"short", "edited"}}) {
    Engine engine = open(ours);
    const Reader other = Reader::open(dir / theirs);
    EXPECT_TRUE(is_refused(engine, "again", [&] { engine.merge(other); })) << ours << theirs;
  }
  Engine engine = open("short");
  const double before = engine.info().observations;
  engine.merge(Reader::open(dir / "grown"), /*again=*/true);
  EXPECT_GT(engine.info().observations, 2 * before);
}

TEST_F(Once, AStoreOfTextFromMemoryIsMergedOnce) {
  {
    Engine other = open("other");
    other.count_text("a b");
    other.checkpoint();
  }
  Engine engine = open();
  engine.merge(Reader::open(dir / "other"));
  EXPECT_TRUE(is_refused(engine, "again", [&] { engine.merge(Reader::open(dir / "other")); }));
}

TEST_F(Once, SectionsOfAnotherParserAreNotMerged) {
  const auto parse = [&](Engine& engine, const std::string& text, ParseMethod method) {
    const Paths paths = {dir.write("a", text)};
    engine.count_files(paths);
    engine.count_sections_in_files(paths, {.parse = {.method = method}});
  };
  Engine other = open("other");
  parse(other, more, ParseMethod::mst);
  Engine engine = in_memory();
  parse(engine, book, ParseMethod::planar);
  EXPECT_TRUE(is_refused(engine, "mst", [&] { engine.merge(Reader::open(dir / "other")); }));
}

}  // namespace
}  // namespace sheaf::test
