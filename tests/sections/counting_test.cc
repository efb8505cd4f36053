#include "tests/sections/fixture.h"

namespace sheaf::test {
namespace {

using ::testing::ElementsAre;
using ::testing::UnorderedElementsAre;

constexpr std::size_t kTextWords = 100;
constexpr WordId kW0{0}, kW1{1}, kW2{2};

// Such as "w1: w0- w2+ = 2".
std::vector<std::string> spell_sections(const View& view) {
  std::vector<std::string> lines;
  const auto words = view.words();
  view.scan_sections([&](std::span<const Section> sections) {
    for (const Section& section : sections) {
      std::string line = words[index_of(section.word)].text + ":";
      const auto disjuncts = view.disjuncts({&section.disjunct, 1});
      for (const Connector& connector : disjuncts[0].connectors) {
        line += " " + words[index_of(connector.word)].text + "-+"[connector.side == Side::right];
      }
      lines.push_back(line + " = " + std::to_string(std::uint64_t(section.count)));
    }
  });
  return lines;
}

void count(Engine& engine, const Parsed& parsed) {
  engine.count_linked_sections(parsed.sentences(), parsed.linkage());
}

// One call a sentence.
void for_each_sentence(const Parsed& parsed, const std::function<void(Sentences, Links)>& visit) {
  const WordId* tokens = parsed.tokens.data();
  const Link* links = parsed.links.data();
  for (std::size_t i = 0; i < parsed.lengths.size(); ++i) {
    visit({{tokens, parsed.lengths[i]}, {&parsed.lengths[i], 1}},
          {{links, parsed.counts[i]}, {&parsed.counts[i], 1}});
    tokens += parsed.lengths[i];
    links += parsed.counts[i];
  }
}

TEST(LinkedSections, ListLinkedWordsInSentenceOrderAndCountARepeatedLinkOnce) {
  Engine engine = Engine::in_memory();
  const auto w = add_words(engine, 5);
  Parsed parsed;
  parsed.add(w, {{3, 1}, {1, 2}, {0, 1}, {1, 3}});
  parsed.add({}, {});
  parsed.add({w[4]}, {});
  parsed.add({w[0], w[1]}, {{0, 1}});
  count(engine, parsed);
  EXPECT_THAT(spell_sections(engine),
              UnorderedElementsAre("w0: w1+ = 2", "w1: w0- w2+ w3+ = 1", "w1: w0- = 1",
                                   "w2: w1- = 1", "w3: w1- = 1"));
  EXPECT_EQ(engine.info().disjuncts, 4);
  EXPECT_EQ(engine.words()[0].count, 0);
}

TEST(LinkedSections, ArePutInOrderThoughEachLinkGoesFromLeftToRight) {
  Engine engine = Engine::in_memory();
  Parsed parsed;
  parsed.add(add_words(engine, 3), {{1, 2}, {0, 1}});
  count(engine, parsed);
  EXPECT_THAT(spell_sections(engine), ::testing::Contains("w1: w0- w2+ = 1"));
}

TEST(LinkedSections, RefuseBadInputWhole) {
  Engine engine = Engine::in_memory();
  add_words(engine, 3);
  const auto refuses = [&](std::string_view cause, const std::function<void(Parsed&)>& spoil) {
    Parsed parsed;
    parsed.add({kW0, kW1, kW2}, {{0, 2}});
    parsed.add({kW0, kW1}, {{0, 1}});
    spoil(parsed);
    return throws(ErrorCode::invalid_argument, cause, [&] { count(engine, parsed); });
  };
  EXPECT_TRUE(refuses("(0, 2) is outside sentence 1", [](Parsed& p) { p.links[1] = {0, 2}; }));
  EXPECT_TRUE(refuses("(2, 0) is outside sentence 1", [](Parsed& p) { p.links[1] = {2, 0}; }));
  EXPECT_TRUE(refuses("links to itself", [](Parsed& p) { p.links[1] = {1, 1}; }));
  EXPECT_TRUE(refuses("no word with id 3", [](Parsed& p) { p.tokens[4] = WordId{3}; }));
  EXPECT_TRUE(refuses("no word with id", [](Parsed& p) { p.tokens[1] = kNoWord; }));
  EXPECT_TRUE(refuses("lengths add up to 6", [](Parsed& p) { ++p.lengths[1]; }));
  EXPECT_TRUE(refuses("links add up to 3", [](Parsed& p) { ++p.counts[1]; }));
  EXPECT_TRUE(refuses("2 sentences but 1 counts", [](Parsed& p) { p.counts = {2}; }));
  EXPECT_TRUE(Model().matches(engine));
}

TEST(LinkedSections, AreCheckedToTheEndOfALargeCall) {
  Engine engine = Engine::in_memory();
  add_words(engine, 2);
  constexpr std::size_t kSentences = 600'000;
  Parsed parsed{std::vector(2 * kSentences, kW0), std::vector(kSentences, 2U),
                std::vector(kSentences, Link{0, 1}), std::vector(kSentences, 1U)};
  parsed.links.back().right = 2;
  EXPECT_TRUE(throws(ErrorCode::invalid_argument, "outside sentence 599999",
                     [&] { count(engine, parsed); }));
}

TEST(LinkedSections, FailTheirOwnCallWhenASentenceIsTooMuchForTheDevice) {
  Engine engine = open_engine({"Tiny", false, kTinyBudget});
  add_words(engine, kTextWords);
  const Parsed small = Random(1).parsed(5, kTextWords);
  Parsed huge = small;
  huge.add(std::vector(kTinyBudget, kW0), {{0, 1}});
  count(engine, small);
  EXPECT_TRUE(throws(ErrorCode::out_of_memory, "needs at least", [&] { count(engine, huge); }));
  Model model;
  model.count(small.sentences(), small.linkage());
  EXPECT_TRUE(model.matches(engine));
}

SHEAF_IN_EVERY_SHAPE(Sections);

TEST_P(Sections, FromLinksAreTheModelsWhateverTheCalls) {
  Engine engine = open_engine(GetParam());
  add_words(engine, kTextWords);
  const Parsed parsed = Random(2).parsed(scaled(1500), kTextWords);
  Model model;
  model.count(parsed.sentences(), parsed.linkage());
  count(engine, parsed);
  EXPECT_TRUE(model.matches(engine));

  engine.clear_sections();
  for_each_sentence(parsed, [&](Sentences s, Links l) { engine.count_linked_sections(s, l); });
  EXPECT_TRUE(model.matches(engine));
}

TEST_P(Sections, TakeAWordWithVeryManyLinksAndOneRepeatedVeryOften) {
  Engine engine = open_engine(GetParam());
  add_words(engine, kTextWords);
  Random random(3);
  std::vector<WordId> tokens{kW0};
  std::vector<Link> star;
  for (std::uint32_t i = 1; i < scaled(200) + 1024; ++i) {
    tokens.push_back(random.word(kTextWords));
    star.push_back({i, 0});
  }
  Parsed parsed;
  parsed.add(tokens, star);
  for (std::size_t i = 0; i < scaled(3000); ++i) parsed.add({kW1, kW1}, {{0, 1}});
  count(engine, parsed);
  Model model;
  model.count(parsed.sentences(), parsed.linkage());
  EXPECT_TRUE(model.matches(engine));
}

TEST(SectionsInLittleMemory, AreCountedIntoAStoreFarLargerThanTheBudget) {
  if (simulated_device()) GTEST_SKIP() << "too slow";
  Engine engine = open_engine({"Tiny", false, kTinyBudget});
  add_words(engine, 10 * kTextWords);
  const Parsed parsed = Random(4).parsed(12000, 10 * kTextWords);
  count(engine, parsed);
  Model model;
  model.count(parsed.sentences(), parsed.linkage());
  EXPECT_TRUE(model.matches(engine));
  EXPECT_GT(model.sections.size() * 16 + model.disjuncts.size() * 12, 4 * kTinyBudget);
  EXPECT_LE(engine.core().device().peak_memory(), kTinyBudget);
}

TEST(SectionEdits, RefuseUnknownIdsAndBadCounts) {
  Engine engine = Engine::in_memory();
  add_words(engine, 1);
  const DisjunctId id = engine.intern_disjuncts(std::vector<Disjunct>{{.hash = 5}})[0];
  const auto refuses = [&](std::string_view cause, Section bad) {
    return throws(ErrorCode::invalid_argument, cause, [&] {
      engine.add_sections(std::vector<Section>{{kW0, id, 1}, bad});
    });
  };
  EXPECT_TRUE(refuses("no word with id 1", {kW1, id, 1}));
  EXPECT_TRUE(refuses("no disjunct with id 1", {kW0, DisjunctId{1}, 1}));
  EXPECT_TRUE(refuses("a count is -1", {kW0, id, -1}));
  EXPECT_EQ(engine.info().sections, 0);
}

// Parses

TEST_P(Sections, FromParsesAreThoseOfTheSameLinks) {
  Engine engine = open_engine(GetParam());
  add_words(engine, kTextWords);
  const Parsed text = Random(5).parsed(scaled(300), kTextWords);
  engine.count(text.sentences());
  engine.compute_mi();
  Model model;
  for (const ParseOptions& options :
       {ParseOptions{}, ParseOptions{.method = ParseMethod::mpg, .max_length = 5}}) {
    const Parses parses = engine.parse(text.sentences(), options);
    model.count(text.sentences(), parses.view());
    EXPECT_EQ(engine.count_sections(text.sentences(), options), parses.split_sentences);
  }
  // Changes of options and of the source of links, all gathered.
  for_each_sentence(Random(6).parsed(6, kTextWords), [&](Sentences sentence, Links links) {
    const ParseOptions options{.penalty = 5.0 * (sentence.tokens.size() % 2)};
    model.count(sentence, engine.parse(sentence).view());
    model.count(sentence, engine.parse(sentence, options).view());
    model.count(sentence, links);
    engine.count_sections(sentence);
    engine.count_sections(sentence, options);
    engine.count_linked_sections(sentence, links);
  });
  EXPECT_TRUE(model.matches_sections(engine));
}

// With this MI, w0 w1 w2 parses as w0-w1 and w0-w2. Without that of (w0, w2), as a chain.
class ParsedSections : public ::testing::Test {
 protected:
  ParsedSections() {
    add_words(engine_, 3);
    engine_.add_pairs_with_mi(
        std::vector<Pair>{{kW0, kW1, 1, 9}, {kW0, kW2, 1, 8}, {kW1, kW2, 1, 1}});
    text_.add({kW0, kW1, kW2}, {});
  }

  void expect_each_parse_to_use_the_mi_of_its_call(const std::function<void()>& change_mi) {
    engine_.count_sections(text_.sentences());
    change_mi();
    engine_.count_sections(text_.sentences());
    EXPECT_THAT(spell_sections(engine_),
                UnorderedElementsAre("w0: w1+ w2+ = 1", "w1: w0- = 1", "w2: w0- = 1", "w0: w1+ = 1",
                                     "w1: w0- w2+ = 1", "w2: w1- = 1"));
  }

  Engine engine_ = Engine::in_memory();
  Parsed text_;
};

TEST_F(ParsedSections, ComeBeforeALaterMiPass) {
  expect_each_parse_to_use_the_mi_of_its_call([&] { engine_.compute_mi(); });
}

TEST_F(ParsedSections, ComeBeforeALaterErasureOfPairs) {
  expect_each_parse_to_use_the_mi_of_its_call([&] {
    engine_.erase_pairs(std::vector<PairKey>{{kW0, kW2}});
  });
}

TEST_F(ParsedSections, ComeBeforeMiThatIsGivenLater) {
  expect_each_parse_to_use_the_mi_of_its_call([&] {
    engine_.add_pairs_with_mi(std::vector<Pair>{{kW0, kW2, 1, -5}});
  });
}

TEST_F(ParsedSections, NumberTheirDisjunctsBeforeThoseInternedLater) {
  engine_.count_sections(text_.sentences());
  EXPECT_THAT(engine_.intern_disjuncts(std::vector<Disjunct>{{.hash = 1}}),
              ElementsAre(DisjunctId{2}));
}

TEST_F(ParsedSections, RefuseBadCallsAtOnce) {
  const auto refuses = [&](ErrorCode code, std::string_view cause, const ParseOptions& options) {
    return throws(code, cause, [&] { engine_.count_sections(text_.sentences(), options); });
  };
  EXPECT_TRUE(refuses(ErrorCode::invalid_argument, "penalty", {.penalty = kNoMi}));
  engine_.trim_pairs({.min_count = 2});
  EXPECT_TRUE(refuses(ErrorCode::not_ready, "MI", {}));
  text_.tokens[1] = kNoWord;
  EXPECT_TRUE(refuses(ErrorCode::invalid_argument, "no word with id", {}));
  EXPECT_EQ(engine_.info().sections, 0);
}

}  // namespace
}  // namespace sheaf::test
