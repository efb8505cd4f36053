#include <sys/stat.h>

#include "tests/files/fixture.h"

namespace sheaf::test {
namespace {

using ::testing::HasSubstr;

using Resuming = StoreTest;

TEST_F(Resuming, AFinishedInputIsKnownByItsTextAndRerunningChangesNothing) {
  const std::string text = random_lines(1, 500);
  open().count_files({dir.write("a", text)});
  Engine engine = open();
  const Contents before(engine);
  std::string saved_on_windows = "\uFEFF";
  for (const char byte : text) saved_on_windows += byte == '\n' ? "\r\n" : std::string{byte};

  const FileReport report = engine.count_files({dir / "a", dir.write("b", saved_on_windows)});
  EXPECT_EQ(std::tuple(report.inputs, report.skipped, report.tokens), std::tuple(0, 2, 0));
  EXPECT_THAT(notices, HasSubstr("b: already counted as"));
  EXPECT_EQ(Contents(engine), before);
  const std::uint64_t generation = engine.info().generation;
  engine.count_files({dir / "a", dir / "b"});
  EXPECT_EQ(engine.info().generation, generation);
}

TEST_F(Resuming, ACopyInOneCommandCountsOnceUnlessAgainIsAsked) {
  Engine engine = in_memory();
  const Paths twice = {dir.write("a", "a b"), dir.write("copy", "a b")};
  EXPECT_EQ(engine.count_files(twice).skipped, 1U);
  EXPECT_EQ(count_of(engine, "a", "b"), 1);
  for (const double count : {3, 5}) {
    engine.count_files(twice, {.again = true});
    EXPECT_EQ(count_of(engine, "a", "b"), count);
  }
}

TEST_F(Resuming, AnInterruptDuringTheLastCheckpointOfAgainDoesNotAddTwice) {
  Engine engine = open();
  const auto count = [&] { engine.count_files({dir.write("a", "a b")}, {.again = true}); };
  on_progress = [&](const Progress&) { return engine.wait_for_checkpoint() == 0; };
  EXPECT_TRUE(throws(ErrorCode::cancelled, "", count));
  on_progress = {};
  count();
  EXPECT_EQ(count_of(engine, "a", "b"), 1);
}

TEST_F(Resuming, AGrownInputContinues) {
  Engine engine = in_memory();
  std::string text;
  for (const std::size_t lines : {1, 3, 200, 150'000, 2}) {  // Past what one read holds.
    text += random_lines(lines, lines);
    EXPECT_EQ(engine.count_files({dir.write("a", text)}).sentences, lines);
  }
  EXPECT_THAT(notices, HasSubstr("has grown"));
  Engine expected = in_memory();
  expected.count_files({dir / "a"});
  EXPECT_EQ(Contents(engine), Contents(expected));
}

TEST_F(Resuming, AnInputThatOnlyBeginsLikeAnotherCountsInFull) {
  Engine engine = in_memory();
  const std::string start = random_lines(1, 500);
  const auto sentences = [&](const Paths& paths) { return engine.count_files(paths).sentences; };
  EXPECT_EQ(sentences({dir.write("a", start + "a.\n"), dir.write("b", start + "b.\nb.\n")}), 1003U);
  EXPECT_EQ(sentences({dir.write("c", start + "c.\n")}), 501U);
  EXPECT_EQ(sentences({dir.write("short", "the")}), 1U);
  EXPECT_EQ(engine.count_files({dir.write("other", "the end")}).tokens, 2U);
  EXPECT_EQ(notices, "");
}

TEST_F(Resuming, AnOwedMiPassIsMade) {
  Engine engine = open();
  engine.count_files({dir.write("a", "a b c")}, {}, MiPass::none);
  EXPECT_EQ(engine.count_pairs({.mi_above = -99}), 0U);
  engine.count_files({dir / "a"}, {}, MiPass::dirty);
  EXPECT_EQ(engine.count_pairs({.mi_above = -99}), 3U);
  engine.count_files({dir.write("b", "a b")}, {}, MiPass::dirty);
  engine.count_files({dir / "b"}, {}, MiPass::dirty);
  EXPECT_EQ(std::pair(engine.info().mi_stale, engine.info().generation), std::pair(true, 3UL));
  engine.count_files({dir / "b"});
  EXPECT_FALSE(Reader::open(dir / "store").info().mi_stale);
}

TEST_F(Resuming, CheckpointsComeAtTheFirstSentenceEndAfterSoManyTokens) {
  Engine engine = open();
  std::vector<double> saved;
  on_progress = [&](const Progress& progress) {
    engine.wait_for_checkpoint();
    if (progress.done > 0) saved.push_back(Reader::open(dir / "store").info().observations);
    return true;
  };
  engine.count_files({dir.write("a", "a b c\nd e f\ng h i j\nk l\n")},
                     {.text = kTokenized.text, .checkpoint_tokens = 4});
  EXPECT_EQ(saved, (std::vector<double>{6, 12, 12}));
  EXPECT_EQ(engine.info().generation, 3U);
}

TEST_F(Resuming, CheckpointsComeByTimeAlsoWhileAPipeIsSilent) {
  ASSERT_EQ(mkfifo((dir / "pipe").c_str(), 0600), 0);
  Engine engine = open();
  on_progress = [&](const Progress&) { return engine.wait_for_checkpoint() == 0; };
  EXPECT_TRUE(throws(ErrorCode::cancelled, "", [&] {
    engine.count_files({dir.write("a", "a b"), dir / "pipe"},
                       {.checkpoint_interval = std::chrono::seconds(1)});
  }));
  EXPECT_EQ(count_of(Reader::open(dir / "store"), "a", "b"), 1);
}

TEST_F(Resuming, AFailureLeavesTheLastCheckpointAndTheMendedFileContinues) {
  const std::string text = random_lines(1, 15'000);
  const std::string end = random_lines(2, 2);
  const FileOptions options{.text = kTokenized.text, .checkpoint_tokens = 25'000};
  Engine engine = open();
  EXPECT_TRUE(throws(ErrorCode::bad_input, "a:15001", [&] {
    engine.count_files({dir.write("a", text + std::string(70'000, 'x'))}, options);
  }));
  engine.wait_for_checkpoint();
  EXPECT_GT(engine.info().observations, 0);
  EXPECT_EQ(Contents(engine), Contents(Reader::open(dir / "store")));

  engine.count_files({dir.write("mended", text + end)}, options);
  Engine expected = in_memory();
  expected.count_files({dir / "mended"}, options);
  EXPECT_EQ(Contents(engine), Contents(expected));
}

struct Style {
  bool tokenized;
  bool wall;
  bool again;
};

class Stopping : public StoreTest, public ::testing::WithParamInterface<Style> {};

// Each run gets a little further, and every third loses what came after its last checkpoint.
TEST_P(Stopping, AgainAndAgainEndsAsAnUnbrokenRunDoes) {
  const auto [tokenized, wall, again] = GetParam();
  const std::string book = random_lines(1, long_mode() ? 100'000 : 14'000);
  const std::string note = random_lines(2, 300);
  const Paths paths = {dir.write("note", note), dir.write("book", book), dir.write("empty", ""),
                       dir.write("longer", note + random_lines(3, 2000)), dir / "note"};
  const TextOptions text{tokenized, "", {.wall = wall}};
  Engine expected = in_memory();
  if (again) {
    expected.count_files(paths, {text});
    open().count_files(paths, {text});
  }
  expected.count_files(paths, {text, again});

  // Skipping an input reports progress too, so a run must be let past those.
  const FileOptions options{.text = text, .again = again, .checkpoint_tokens = 3001};
  std::size_t stops = 0;
  for (bool stopped = true; stopped; ++stops) {
    ASSERT_LT(stops, 200U);
    Engine engine = open();
    stopped = is_stopped(1 + stops % 7, [&] { engine.count_files(paths, options); });
    if (stops % 3 != 2) engine.close();
  }
  EXPECT_GT(stops, 6U);
  EXPECT_EQ(Contents(Reader::open(dir / "store")), Contents(expected));
}

INSTANTIATE_TEST_SUITE_P(Styles, Stopping,
                         ::testing::Values(Style{false, true, false}, Style{true, false, true}));

}  // namespace
}  // namespace sheaf::test
