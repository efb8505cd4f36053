#include "engine/stages/parse/parse_steps.h"
#include "engine/state/core.h"
#include "tests/files/fixture.h"

namespace sheaf::test {
namespace {

using SectionCounts = std::map<std::string, double>;

class Parsing : public StoreTest {
 protected:
  Engine counted(Engine engine) {
    engine.count_files({book});
    return engine;
  }

  const std::filesystem::path book = dir.write("book", random_lines(1, 2000));
};

TEST_F(Parsing, FilesGiveTheParsesOfTheirIdsAndChangeNothing) {
  Engine engine = counted(in_memory());
  const Contents before(engine);
  const std::vector<std::string> words = {"word1", "unknown", "word2", "word0", ".", "word3"};
  const Parses expected =
      engine.parse({engine.find_words(words), std::array{5U, 1U}}, {.max_length = 4});

  std::vector<std::string> seen;
  Parses parses;
  const FileReport report =
      engine.parse_files({dir.write("a", "WORD1 unknown word2 word0. Word3")}, {},
                         {.max_length = 4}, [&](auto tokens, auto links) {
                           seen.insert(seen.end(), tokens.begin(), tokens.end());
                           parses.links.insert(parses.links.end(), links.begin(), links.end());
                           parses.counts.push_back(links.size());
                         });
  EXPECT_EQ(seen, words);
  EXPECT_TRUE(parses.links == expected.links && parses.counts == expected.counts);
  EXPECT_EQ(std::tuple(report.sentences, report.tokens, report.split_sentences),
            std::tuple(2, 6, 1));
  EXPECT_EQ(Contents(engine), before);
}

TEST_F(Parsing, NeedsMiAndKeepsToTheRules) {
  Engine engine = in_memory();
  const auto ignore = [](auto, auto) {};
  EXPECT_TRUE(
      throws(ErrorCode::not_ready, "", [&] { engine.parse_files({book}, {}, {}, ignore); }));
  EXPECT_TRUE(throws(ErrorCode::not_ready, "", [&] { engine.count_sections_in_files({book}); }));
  EXPECT_EQ(engine.info().words, 0U);
  engine.count_files({book});
  EXPECT_TRUE(throws(ErrorCode::conflict, "wall",
                     [&] { engine.parse_files({book}, {.rules = {.wall = true}}, {}, ignore); }));
}

TEST_F(Parsing, ParsedFilesGiveTheirOwnSections) {
  Engine engine = in_memory();
  engine.count_sections_in_files(
      {dir.write("ull",
                 "The cat sat\n1 The 2 cat\n2 cat 3 sat\n0 ###LEFT-WALL### 3 sat\n\nalone\n")},
      {.files = {.text = {.rules = {.letter_case = Case::lower}}}, .parsed = ParseFormat::ull});
  const Paths conllu = {
      dir.write("conllu", "1\tTHE\t_\t_\t_\t_\t2\t_\t_\t_\n2\tcat\t_\t_\t_\t_\t0\t_\t_\t_\n")};
  for (const std::uint64_t skipped : {0, 1}) {
    EXPECT_EQ(engine.count_sections_in_files(conllu, {.parsed = ParseFormat::conllu}).skipped,
              skipped);
  }
  EXPECT_EQ(Contents(engine).sections, (SectionCounts{{"the: cat+", 2},
                                                      {"cat: the-", 1},
                                                      {"cat: the- sat+", 1},
                                                      {"sat: ###LEFT-WALL###- cat-", 1},
                                                      {"###LEFT-WALL###: sat+", 1}}));
}

TEST_F(Parsing, OtherOptionsAskForReplace) {
  Engine engine = counted(open());
  engine.count_sections_in_files({book});
  const std::uint64_t generation = engine.info().generation;
  EXPECT_EQ(engine.count_sections_in_files({book}, {.parse = {.max_length = 256}}).skipped, 1U);
  SectionFileOptions other{.parse = {.method = ParseMethod::mpg}};
  for (const SectionFileOptions& options : {other, SectionFileOptions{kTokenized}}) {
    EXPECT_TRUE(throws(ErrorCode::conflict, "replace",
                       [&] { engine.count_sections_in_files({book}, options); }));
  }
  EXPECT_EQ(engine.info().generation, generation);

  Engine expected = counted(in_memory());
  expected.count_sections_in_files({book}, other);
  other.replace = true;
  EXPECT_TRUE(throws(ErrorCode::bad_input, "",
                     [&] { engine.count_sections_in_files({dir.write("bad", "\xFF")}, other); }));
  EXPECT_EQ(engine.count_sections_in_files({book}).skipped, 1U);
  for (int run = 0; run < 2; ++run) {
    EXPECT_EQ(engine.count_sections_in_files({book}, other).inputs, 1U);
    EXPECT_EQ(Contents(engine), Contents(expected));
  }
}

TEST_F(Parsing, AReplacementThatIsStoppedAgainAndAgainEndsAsAnUnbrokenOneDoes) {
  counted(open()).count_sections_in_files({dir.write("old", "word1 word2")},
                                          {.parse = {.penalty = 2}});
  const SectionFileOptions options{.files = {.checkpoint_tokens = 1500}, .replace = true};
  std::size_t stops = 0;
  for (bool stopped = true; stopped; ++stops) {
    ASSERT_LT(stops, 20U);
    Engine engine = open();
    stopped = is_stopped(2, [&] { engine.count_sections_in_files({book}, options); });
    engine.close();
  }
  EXPECT_GT(stops, 3U);
  Engine expected = counted(in_memory());
  expected.count_sections_in_files({book});
  EXPECT_EQ(Contents(Reader::open(dir / "store")), Contents(expected));
}

TEST_F(Parsing, OnACpuStopsBetweenStepsAndResumesExactly) {
  const ParseOptions pmfg{.method = ParseMethod::pmfg};
  Engine engine = counted(open());
  const gpu::Device& device = engine.core().device();
  if (device.wide() || simulated_device()) GTEST_SKIP() << "only a real CPU parses in steps";
  // One small block of text, which holds over three steps of parsing.
  const std::size_t step = (StepShare(device, pmfg).tokens_in_a_step() + 63) / 64;
  const std::size_t lines = 3 * step + 2;
  std::string text;
  for (std::size_t i = 1; i <= 64 * lines; ++i)
    text += "word" + std::to_string(i * i % 61) + (i % 64 == 0 ? "\n" : " ");
  const auto slow = dir.write("slow", text);
  const SectionFileOptions options{.files = kTokenized, .parse = pmfg};

  on_progress = [](const Progress& progress) { return progress.done == 0; };
  EXPECT_TRUE(throws(ErrorCode::cancelled, "sections",
                     [&] { engine.count_sections_in_files({slow}, options); }));
  EXPECT_EQ(engine.info().section_total, 64 * step);

  std::size_t visited = 0;
  EXPECT_TRUE(throws(ErrorCode::cancelled, "parsing", [&] {
    engine.parse_files({slow}, kTokenized.text, pmfg, [&](auto, auto) { ++visited; });
  }));
  EXPECT_EQ(visited, step);

  const std::vector<WordId> ids(64 * lines, WordId{0});
  const std::vector<std::uint32_t> lengths(lines, 64);
  EXPECT_TRUE(throws(ErrorCode::cancelled, "parsing", [&] { engine.parse({ids, lengths}, pmfg); }));
  EXPECT_TRUE(throws(ErrorCode::cancelled, "parsing", [&] {
    engine.count_sections({ids, lengths}, pmfg);
  }));

  on_progress = {};
  engine.close();
  engine = open();
  engine.count_sections_in_files({slow}, options);
  Engine unbroken = counted(in_memory());
  unbroken.count_sections_in_files({slow}, options);
  EXPECT_EQ(engine.info().section_total, 64 * lines);
  EXPECT_TRUE(Contents(engine) == Contents(unbroken));
}

TEST_F(Parsing, AStoppedReplacementStartsOverOnceThePairsHaveChanged) {
  const SectionFileOptions options{.files = {.checkpoint_tokens = 1500}, .replace = true};
  const auto more = dir.write("more", random_lines(2, 2000));
  Engine engine = counted(open());
  ASSERT_TRUE(is_stopped(2, [&] { engine.count_sections_in_files({book}, options); }));
  ASSERT_GT(engine.info().sections, 0U);
  engine.count_files({more});
  engine.count_sections_in_files({book}, options);

  Engine expected = counted(in_memory());
  expected.count_files({more});
  expected.count_sections_in_files({book});
  EXPECT_TRUE(Contents(engine) == Contents(expected));
}

TEST_F(Parsing, ASubstitutedStoreStillHasItsInputs) {
  Engine engine = counted(in_memory());
  engine.count_sections_in_files({book});
  const WordId word_class = engine.intern_classes(std::array<std::string, 1>{"C"})[0];
  engine.set_memberships(std::array{Membership{engine.lookup("word0"), word_class}});
  engine.substitute();
  EXPECT_EQ(engine.count_files({book}).skipped, 1U);
  EXPECT_EQ(engine.count_sections_in_files({book}).skipped, 1U);

  engine.count_files({dir.write("mapped", "word0 new")});
  engine.count_files({dir.write("unmapped", "word0 newer")}, {.map_words = false});
  EXPECT_EQ(count_of(engine, "word0", "new"), 0);
  EXPECT_EQ(count_of(engine, "word0", "newer"), 1);
}

TEST_F(Parsing, AnEnormousLineGivesTheSectionsOfOneCall) {
  std::vector<WordId> ids(2'200'003);
  std::string line;
  Engine expected = in_memory();
  Engine engine = in_memory();
  for (Engine* each : {&expected, &engine}) each->count_files({dir.write("a", "a b c d a c e")});
  for (std::uint32_t i = 0; i < ids.size(); ++i) {
    ids[i] = WordId{i % 5};
    line += {static_cast<char>('a' + i % 5), ' '};
  }
  const ParseOptions options{.max_length = 3};
  expected.count_sections({ids, std::array{static_cast<std::uint32_t>(ids.size())}}, options);
  const FileReport report =
      engine.count_sections_in_files({dir.write("b", line)}, {.parse = options});
  EXPECT_EQ(std::pair(report.sentences, report.split_sentences), std::pair(1UL, 1UL));
  EXPECT_EQ(Contents(engine), Contents(expected));
}

}  // namespace
}  // namespace sheaf::test
