#include <fstream>

#include "tests/files/fixture.h"
#include "tests/text/pack.h"

namespace sheaf::test {
namespace {

using ::testing::Contains;
using ::testing::Field;
using ::testing::HasSubstr;

using Counting = StoreTest;

TEST_F(Counting, AFileEndsUpAsPairsWithMiInACheckpoint) {
  Engine engine = open();
  const FileReport report = engine.count_files({dir.write("a", "I saw a saw"), dir.write("b", "")});
  EXPECT_EQ(std::tuple(report.inputs, report.sentences, report.tokens), std::tuple(2, 1, 4));
  const Reader saved = Reader::open(dir / "store");
  EXPECT_EQ(count_of(saved, "i", "saw"), 2);
  EXPECT_EQ(saved.info().observations, 6);
  EXPECT_FALSE(saved.info().mi_stale);
  EXPECT_THAT(engine.profile(), Contains(Field(&ProfileStep::name, "reading")));
}

TEST_F(Counting, TextInMemoryCountsAsTheSameTextInFilesOnAnyNumberOfThreads) {
  const std::string text = random_lines(1, 30'000);
  Engine expected = in_memory();
  EXPECT_EQ(expected.count_text(text).sentences, 30'000U);
  for (const unsigned threads : {1, 5}) {
    Engine engine = in_memory();
    engine.count_files({dir.write("a", text)}, {.text = {.threads = threads}}, MiPass::none);
    EXPECT_EQ(Contents(engine), Contents(expected));
  }
}

TEST_F(Counting, NoPartOfADamagedFileIsKeptBeforeItsChecksumIsRead) {
  std::string text;
  for (int i = 0; i < 600'000; ++i) text += "the cat sat down\n";
  for (const char* format : {"raw", "ustar"}) {
    std::string bytes = pack(format, "gzip", {{"a", text}});
    bytes[bytes.size() - 8] ^= 1;
    const Paths damaged{dir.write("a.gz", bytes)};
    Engine engine = open(format);
    const auto checkpointing = [&] {
      engine.count_files(damaged, {.text = {.tokenized = true}, .checkpoint_tokens = 1000});
    };
    const auto stopped = [&] { is_stopped(1, [&] { engine.count_files(damaged, kTokenized); }); };
    EXPECT_TRUE(is_refused(engine, "incorrect data check", checkpointing, ErrorCode::bad_input));
    EXPECT_TRUE(is_refused(engine, "incorrect data check", stopped, ErrorCode::bad_input));
    on_progress = {};
  }
}

TEST_F(Counting, TheFirstCountFixesTheRules) {
  Engine engine = open();
  engine.count_files({dir.write("a", "A B C")}, {.text = {true, "", {.wall = true, .window = 1}}});
  engine.count_text("A b");
  EXPECT_EQ(engine.info().rules, (Rules{Case::keep, true, 1, Weight::flat, false, false}));
  EXPECT_EQ(count_of(engine, std::string(kWall), "A"), 2);

  const Contents before(engine);
  for (const Rules& other :
       {Rules{.letter_case = Case::lower}, Rules{.wall = false}, Rules{.window = 6},
        Rules{.weight = Weight::distance}, Rules{.unordered = true}, Rules{.adjacent = true}}) {
    const TextOptions text{.rules = other};
    EXPECT_TRUE(
        throws(ErrorCode::conflict, "was counted with", [&] { engine.count_text("x y", text); }));
    EXPECT_TRUE(throws(ErrorCode::conflict, "was counted with",
                       [&] { engine.count_files({dir / "a"}, {text}); }));
  }
  EXPECT_EQ(Contents(engine), before);
}

TEST_F(Counting, BadInputChangesNothingNotEvenTheRules) {
  Engine engine = open();
  const Paths paths = {dir.write("good", random_lines(1, 20'000)), dir.write("bad", "a\n\xFF")};
  EXPECT_TRUE(throws(ErrorCode::bad_input, "bad:2", [&] { engine.count_files(paths); }));
  EXPECT_TRUE(throws(ErrorCode::bad_input, "text:1", [&] { engine.count_text("a \xFF"); }));
  EXPECT_TRUE(throws(ErrorCode::not_found, "gone", [&] { engine.count_files({dir / "gone"}); }));
  EXPECT_EQ(engine.info().rules, Rules{});
  EXPECT_EQ(engine.info().words, 0U);
  EXPECT_EQ(engine.count_files({paths[0]}).sentences, 20'000U);
}

TEST_F(Counting, HiddenFilesAreLeftOutWithANotice) {
  std::filesystem::create_directory(dir / "in");
  dir.write("in/a", "a b");
  dir.write("in/.b", "c d");
  EXPECT_EQ(in_memory().count_files({dir / "in"}).tokens, 2U);
  EXPECT_THAT(notices, HasSubstr("in/.b"));
}

TEST_F(Counting, PairsReachAcrossThePartsOfAnEnormousLineAndCancellingWaitsForItsEnd) {
  std::string line;
  for (int i = 0; i < 4'300'000; ++i) line += {static_cast<char>('a' + i % 7), ' '};
  const std::string text = "x y\n" + line + "\n" + random_lines(1, 20'000);
  FileOptions options{.text = {true, "", {.wall = true, .window = 3, .weight = Weight::distance}}};
  Engine expected = in_memory();
  expected.count_text(text, options.text);

  Engine engine = in_memory();
  const auto count = [&] { engine.count_files({dir.write("a", text)}, options, MiPass::none); };
  ASSERT_TRUE(is_stopped(20, count));
  EXPECT_EQ(count_of(engine, "a", "b"), count_of(expected, "a", "b"));
  EXPECT_LT(engine.info().observations, expected.info().observations);
  count();
  EXPECT_EQ(Contents(engine), Contents(expected));
}

TEST_F(Counting, GivesTheMiThatOpenCogComputed) {
  const auto folder = reference_data("ull");
  if (!folder) GTEST_SKIP() << "the reference data is absent";
  for (const auto& [weight, table, total] :
       {std::tuple(Weight::flat, "win6.txt", 2120), {Weight::distance, "win6-odist.txt", 6352}}) {
    Engine engine = in_memory();
    engine.count_files({*folder / "EnglishPOC.txt_disamb_gold"},
                       {.text = {true, "", {.wall = true, .weight = weight}}});
    EXPECT_EQ(engine.info().observations, total);
    EXPECT_EQ(engine.info().pairs, 395U);
    std::ifstream rows(*folder / (std::string("EnglishPOC_disamb-fmi-") + table));
    std::size_t compared = 0;
    std::array<std::string, 2> words;
    for (double mi = 0; rows >> words[0] >> words[1] >> mi; ++compared) {
      const std::vector<WordId> ids = engine.find_words(words);
      EXPECT_NEAR(engine.get_pairs(std::array{PairKey{ids[0], ids[1]}})[0].mi, mi, 1e-12);
    }
    EXPECT_EQ(compared, 395U);
  }
}

TEST_F(Counting, TheNovelsGiveTheirKnownTotalsAlsoInTwoRuns) {
  const auto novels = reference_data("novels.tar.xz");
  const auto script = reference_data("../tools/pretokenize.py");
  if (!long_mode() || !novels || !script) GTEST_SKIP() << "needs long mode and the reference data";
  const std::string command = "cd '" + dir.path().string() + "' && tar xf '" + novels->string() +
                              "' && python3 '" + script->string() + "' */*.txt > tokens";
  ASSERT_EQ(std::system(command.c_str()), 0);
  const auto expect_totals = [](const View& view) {
    const Info info = view.info();
    EXPECT_EQ(std::tuple(info.words, info.pairs, info.observations),
              std::tuple(79'794, 9'643'254, 79'346'317));
  };

  const FileReport report = open("whole").count_files({dir / "tokens"}, kTokenized);
  EXPECT_EQ(std::pair(report.sentences, report.tokens), std::pair(976'089UL, 16'199'944UL));
  expect_totals(Reader::open(dir / "whole"));

  Engine first = open("halves");
  ASSERT_TRUE(is_stopped(150, [&] { first.count_files({dir / "tokens"}, kTokenized); }));
  first.close();
  EXPECT_LT(open("halves").count_files({dir / "tokens"}, kTokenized).tokens, 10'000'000U);
  expect_totals(Reader::open(dir / "halves"));
}

}  // namespace
}  // namespace sheaf::test
