// Shapes, the vote, and classes that leave a word its other senses.

#include <set>
#include <sstream>

#include "engine/stages/senses/choose_group.h"
#include "engine/stages/senses/vote.h"
#include "sheaf/formats.h"
#include "tests/sections/fixture.h"
#include "tests/senses/model.h"

namespace sheaf::test {
namespace {

using ::testing::ElementsAre;
using ::testing::IsEmpty;
using Lines = std::map<std::string, double>;

// A line is such as `cat: the- fell+`.
void add_lines(Engine& engine, const Lines& lines) {
  const auto id_of = [&](const std::string& text) {
    return engine.intern_words({{text.substr(0, text.size() - 1)}}).front();
  };
  for (const auto& [line, count] : lines) {
    std::istringstream words(line);
    std::string word;
    words >> word;
    const WordId head = id_of(word);
    Disjunct disjunct;
    while (words >> word) {
      disjunct.connectors.push_back({id_of(word), word.back() == '+' ? Side::right : Side::left});
    }
    engine.add_sections({{{head, engine.intern_disjuncts({{disjunct}}).front(), count}}});
  }
}

// A class is in brackets, and a sense is `word in [class]`.
Lines lines_of(const View& store) {
  const std::vector<Word> words = store.words();
  const auto text = [&](auto id) {
    const Word& word = words.at(static_cast<std::size_t>(id));
    return word.is_class ? '[' + word.text + ']' : word.text;
  };
  const SenseModel model(store);
  Lines lines;
  for (const auto& [phrase, count] : model.sections) {
    std::string line;
    for (const auto& [word, side] : phrase) line += ' ' + text(word) + "-+:"[side];
    lines[line.substr(1)] = count;
  }
  for (const auto& [key, weight] : model.senses) {
    lines[text(key.first) + " in " + text(key.second)] = weight;
  }
  return lines;
}

const Lines kBefore{{"cat: the- fell+", 8}, {"cat: a- ran+", 6}, {"cat: my-", 2},
                    {"dog: the- fell+", 6}, {"dog: a- ran+", 5}, {"dog: hot-", 9},
                    {"saw: the- fell+", 5}, {"saw: i- it+", 7},  {"the: cat+", 8},
                    {"the: dog+", 6},       {"the: saw+", 5},    {"hot: dog+", 9}};
const Lines kAfter{{"[cat dog saw]: the- fell+", 19},
                   {"[cat dog saw]: a- ran+", 11},
                   {"[cat dog saw]: my-", 2},
                   {"the: [cat dog saw]+", 19},
                   {"dog: hot-", 9},
                   {"hot: dog+", 9},
                   {"saw: i- it+", 7},
                   {"cat in [cat dog saw]", 24},
                   {"dog in [cat dog saw]", 17},
                   {"saw in [cat dog saw]", 10}};

VoteReport vote_on(Engine& engine, const std::vector<std::string>& labels) {
  std::vector<WordId> members(labels.size());
  std::ranges::transform(labels, members.begin(),
                         [&](auto& label) { return engine.lookup(label); });
  return engine.vote(members);
}

void expect_model(const Engine& engine, const SenseModel& expected) {
  const SenseModel found(engine);
  EXPECT_EQ(found.sections, expected.sections);
  ASSERT_EQ(found.senses.size(), expected.senses.size());
  for (const auto& [key, weight] : expected.senses) {
    EXPECT_NEAR(found.senses.at(key), weight, 1e-12 * weight);
  }
}

// Words of one kind, which is an id modulo `kinds`, tend to have the same disjuncts. Counts are
// quarters, so that they add up alike in any order.
void add_kindred_sections(Engine& engine, Random& random, std::size_t words, std::size_t kinds,
                          std::size_t count) {
  add_words(engine, words);
  std::vector<Disjunct> disjuncts(8 * kinds);
  for (Disjunct& disjunct : disjuncts) {
    disjunct = random.disjunct(words);
    for (Connector& connector : disjunct.connectors) connector.word = WordId{random.below(words)};
  }
  const std::vector<DisjunctId> ids = engine.intern_disjuncts(disjuncts);
  std::vector<Section> sections;
  while (sections.size() < count) {
    const std::uint32_t word = random.below(words);
    const std::size_t kind = random.below(8) == 0 ? random.below(kinds) : word % kinds;
    sections.push_back(
        {WordId{word}, ids[8 * kind + random.below(8)], (1 + random.below(40)) / 4.0});
  }
  engine.add_sections(sections);
}

SHEAF_IN_EVERY_SHAPE(Senses);

TEST_P(Senses, ShapesGiveTheFiguresOfTheirDefinition) {
  Engine engine = open_engine(GetParam());
  add_lines(engine, kBefore);
  const auto score = [&](Measure measure) {
    const VectorOptions vectors{Features::shapes, Weighting::raw, 0};
    for (const auto [a, b, found] : engine.similar({vectors, measure, engine.lookup("cat")})) {
      if (b == engine.lookup("dog")) return found;
    }
    return 0.0;
  };
  EXPECT_NEAR(score(Measure::mi), 0.544865, 1e-6);
  EXPECT_NEAR(score(Measure::ranked_mi), 2.517346, 1e-6);
  EXPECT_DOUBLE_EQ(score(Measure::cosine), 126 / std::sqrt(168.0 * 259));
}

TEST_P(Senses, TheVoteLeavesEachWordItsOtherSenses) {
  Engine engine = open_engine(GetParam());
  add_lines(engine, kBefore);
  const VoteReport report = vote_on(engine, {"cat", "dog", "saw"});
  EXPECT_EQ(lines_of(engine), kAfter);
  EXPECT_EQ(report.word_class, engine.lookup("class:cat dog saw"));
  EXPECT_EQ(std::tuple(report.members, report.sections, report.count), std::tuple(3, 9, 51));
}

TEST_P(Senses, VotesEqualTheModel) {
  for (std::uint64_t seed = 1; seed <= (long_mode() ? 10 : 1); ++seed) {
    Engine engine = open_engine(GetParam());
    Random random(seed);
    add_kindred_sections(engine, random, 24, 3, simulated_device() ? 60 : 400);
    SenseModel model(engine);
    const double total = engine.info().section_total;
    std::vector<WordId> members;
    for (int round = 0; round < (simulated_device() ? 2 : 12); ++round) {
      std::set<WordId> chosen;  // Classes too. Every fourth group is the one before.
      const std::size_t size = 2 + random.below(4);
      while (chosen.size() < size) chosen.insert(WordId{random.below(engine.info().vocabulary)});
      if (round % 4 != 3) members.assign(chosen.begin(), chosen.end());
      EXPECT_EQ(engine.vote(members).sections > 0, model.vote(members));
      expect_model(engine, model);
      EXPECT_EQ(engine.info().section_total, total);
    }
  }
}

TEST_P(Senses, RoundsEqualTheModel) {
  Engine engine = open_engine({"", GetParam().wide, 8 * GetParam().budget});
  Random random(5);
  const std::size_t merges = simulated_device() ? 1 : 8;
  simulated_device() ? add_kindred_sections(engine, random, 60, 30, 150)
                     : add_kindred_sections(engine, random, 220, 44, 1500);
  SenseModel model(engine);
  for (std::size_t round = 0; round < merges; ++round) ASSERT_TRUE(model.choose_and_merge(round));
  const ClusterReport report =
      engine.cluster({.classes = std::uint32_t(merges), .method = ClusterMethod::senses});
  EXPECT_EQ(report.iterations, merges);
  EXPECT_EQ(report.classes, engine.info().classes);
  expect_model(engine, model);
}

TEST(Vote, GivesWhatOpenCogGave) {
  for (const std::string release : {"2025feb", "2026jan"}) {
    const auto before = reference_data("opencog/merge-before." + release + ".scm");
    const auto after = reference_data("opencog/merge-after." + release + ".scm");
    if (!before || !after) GTEST_SKIP() << "OpenCog's samples are absent";
    Engine ours = Engine::in_memory();
    Engine theirs = Engine::in_memory();
    formats::import_files(ours, {*before});
    formats::import_files(theirs, {*after});
    vote_on(ours, {"cat", "dog", "saw"});
    EXPECT_EQ(lines_of(ours), lines_of(theirs));
    EXPECT_EQ(lines_of(ours), kAfter);
  }
}

TEST(Vote, OfAClassHandsItsMembersOn) {
  Engine engine = Engine::in_memory();
  add_lines(engine, {{"a: x+", 30}, {"b: x+", 10}, {"c: x+", 5}, {"c: y+", 5}});
  vote_on(engine, {"a", "b"});
  vote_on(engine, {"class:a b", "c"});
  EXPECT_EQ(lines_of(engine), (Lines{{"[a b c]: x+", 45},
                                     {"c: y+", 5},
                                     {"a in [a b c]", 30},
                                     {"b in [a b c]", 10},
                                     {"c in [a b c]", 5}}));
}

TEST(Vote, ThatMovesNothingOrIsRefusedChangesNothing) {
  Engine engine = Engine::in_memory();
  const Lines lines{{"a: x+", 5}, {"b: y+", 5}};
  add_lines(engine, lines);
  EXPECT_EQ(vote_on(engine, {"a", "b"}).word_class, kNoWord);
  EXPECT_TRUE(throws(ErrorCode::invalid_argument, "two or more", [&] { vote_on(engine, {"a"}); }));
  EXPECT_TRUE(throws(ErrorCode::invalid_argument, "twice", [&] { vote_on(engine, {"a", "a"}); }));
  EXPECT_EQ(lines_of(engine), lines);
  EXPECT_EQ(engine.info().vocabulary, 4);
}

TEST(Vote, SensesSurviveCheckpointsClusteringSubstitutionAndMerges) {
  const TempDir folder;
  Engine engine = Engine::open(folder / "store");
  add_lines(engine, kBefore);
  vote_on(engine, {"cat", "dog", "saw"});
  engine.substitute();
  engine.cluster({.vectors = {.min_count = 1}, .classes = 2});
  engine.close();
  const Reader saved = Reader::open(folder / "store");
  EXPECT_EQ(lines_of(saved), kAfter);

  Engine sum = Engine::in_memory();
  add_lines(sum, kBefore);
  vote_on(sum, {"cat", "dog", "saw"});
  sum.merge(saved);
  Lines doubled = kAfter;
  for (auto& line : doubled) line.second *= 2;
  EXPECT_EQ(lines_of(sum), doubled);

  sum.clear_sections();
  EXPECT_THAT(lines_of(sum), IsEmpty());
}

TEST(Quorum, IsSevenTenthsWithHalvesToEven) {
  std::vector<std::size_t> quorums;
  for (const std::size_t members : {2, 3, 4, 5, 11, 15}) quorums.push_back(quorum_of(members));
  EXPECT_THAT(quorums, ElementsAre(2, 2, 3, 4, 8, 10));
}

TEST(Groups, StopGrowingBeforeManyJoinAtOnce) {
  RowMi mi{std::vector(49, 3.05), std::vector(7, 0.1)};
  for (const auto& [a, b, value] :
       {std::tuple(0, 1, 8.0), {0, 2, 7.5}, {1, 2, 7.25}, {0, 3, 6.0}, {1, 3, 6.25}, {2, 3, 6.0}}) {
    mi.mi[7 * a + b] = mi.mi[7 * b + a] = value;
  }
  EXPECT_THAT(choose_group(mi), ElementsAre(0, 1, 2, 3));
  mi.shares[2] = mi.shares[3] = 0.9;  // Now these two rank highest.
  EXPECT_THAT(choose_group(mi), ElementsAre(2, 3, 0, 1));
  EXPECT_THAT(choose_group({std::vector(4, 4.0), {0.5, 0.5}}), IsEmpty());
}

TEST(Groups, LoseTheMemberWhoseColumnsAreItsOwn) {
  // Ten columns are the first two members', and a hundred the third's alone.
  EXPECT_THAT(prune_group({7, 8, 9}, {{0, 0, 0, 10, 100, 0, 0, 0}}), ElementsAre(7, 8));
  EXPECT_THAT(prune_group({7, 8, 9}, {{0, 0, 0, 10, 40, 0, 0, 0}}), ElementsAre(7, 8, 9));
  EXPECT_THAT(prune_group({7, 8, 9}, {{0, 5, 5, 0, 5, 0, 0, 0}}), ElementsAre(7, 8, 9));
}

}  // namespace
}  // namespace sheaf::test
