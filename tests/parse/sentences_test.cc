// Parsing batches of sentences with the MI that an engine holds.

#include <map>

#include "engine/stages/parse/parse_scorer.h"
#include "tests/parse/fixture.h"

namespace sheaf::test {
namespace {

PairMi stored_mi(const Engine& engine) {
  std::map<std::pair<WordId, WordId>, double> stored;
  for (const Pair& pair : pairs_in(engine)) {
    stored[{pair.left, pair.right}] = pair.mi;
    if (engine.info().rules.unordered.value_or(false)) stored[{pair.right, pair.left}] = pair.mi;
  }
  return [stored = std::move(stored)](WordId left, WordId right) {
    const auto found = stored.find({left, right});
    return found == stored.end() ? kNoMi : found->second;
  };
}

void expect_same(const Parses& ours, const Parses& expected) {
  EXPECT_EQ(ours.split_sentences, expected.split_sentences);
  ASSERT_EQ(ours.counts, expected.counts);
  ASSERT_EQ(ours.links, expected.links);
}

// Parses before it reads the pairs, which would flush what is pending.
void expect_like_model(const Engine& engine, const Text& text, const ParseOptions& options = {}) {
  const Parses ours = engine.parse(text, options);
  expect_same(ours, model_parses(text, stored_mi(engine), options, is_planar));
}

bool has_index(const Engine& engine) {
  return !engine.core().workspace_to_read(Needs::mi).pools.pairs.cache<MiIndex>().slots.empty();
}

// The parameter is whether the device is taken for a wide one.
class Parsing : public ::testing::TestWithParam<bool> {
 protected:
  Engine counted(const OpenOptions& options = {}, bool unordered = false,
                 const std::filesystem::path& store = {}) {
    Engine engine = open_with(store, options, {.wide = GetParam()});
    engine.set_rules({.unordered = unordered});
    numbered_words(engine, words);
    engine.count(random_text(random, scaled(6, 600, 600), words));
    engine.compute_mi();
    return engine;
  }

  Text text_with_unknown_words(std::size_t sentences, std::uint32_t longest) {
    Text text = random_text(random, sentences, words, longest);
    for (WordId& token : text.tokens) token = random() % 16 == 0 ? kNoWord : token;
    return text;
  }

  ParseOptions random_options(ParseMethod method) {
    constexpr std::array kPenalties{1.0, 0.0, 0.3, -1.0};
    constexpr std::array kUnseen{0.0, -40.0, 2.5, -std::numeric_limits<double>::infinity()};
    constexpr std::array kMaxLengths{0U, 0U, 0U, 1U, 2U, 3U, 7U, UINT32_MAX};
    return {method, kPenalties[random() % 4], kUnseen[random() % 4], kMaxLengths[random() % 8]};
  }

  const std::size_t words = scaled(12, 300, 300);
  std::mt19937 random{7};
};

INSTANTIATE_TEST_SUITE_P(, Parsing, ::testing::Bool(),
                         [](const auto& test) { return test.param ? "wide" : "narrow"; });

TEST_P(Parsing, EveryMethodAndOptionEqualsTheModel) {
  for (const bool unordered : {false, true}) {
    const Engine engine = counted({}, unordered);
    for (std::uint32_t trial = 0; trial < scaled(4, 32, 2000) && !HasFailure(); ++trial) {
      SCOPED_TRACE(trial);
      const ParseMethod method = kMethods[trial % 4];
      const std::uint32_t longest = simulated_device() ? 8 : method == ParseMethod::pmfg ? 12 : 45;
      expect_like_model(engine, text_with_unknown_words(scaled(3, 30, 30), longest),
                        random_options(method));
    }
    EXPECT_TRUE(has_index(engine) || simulated_device());
  }
}

TEST_P(Parsing, AStoreLargerThanTheDeviceParsesTheSame) {
  if (simulated_device()) GTEST_SKIP() << "too slow to simulate";
  for (const bool unordered : {false, true}) {
    const Engine engine = counted({.device_memory = 192 << 10}, unordered);
    ASSERT_GT(engine.info().pairs * 24, 192 << 10);
    for (const ParseMethod method : {ParseMethod::planar, ParseMethod::mpg}) {
      expect_like_model(engine, text_with_unknown_words(120, 40), {method});
    }
    EXPECT_FALSE(has_index(engine));
  }
}

TEST_P(Parsing, AFewSentencesBuildNoIndex) {
  if (simulated_device()) GTEST_SKIP() << "its store is as small as a sentence";
  const Engine engine = counted();
  expect_like_model(engine, text_with_unknown_words(3, 20));
  EXPECT_FALSE(has_index(engine));
}

TEST_P(Parsing, ASentenceSearchesOnlyItsWordsSegmentsAndMissesNoPair) {
  if (simulated_device()) GTEST_SKIP() << "its store is one segment";
  for (const bool unordered : {false, true}) {
    const Engine engine = counted({.device_memory = 256 << 10}, unordered);
    ASSERT_GT(engine.core().workspace().pools.pairs.segments().size(), 4);
    for (int round = 0; round < 20; ++round)
      expect_like_model(engine, text_with_unknown_words(1, 6));
    EXPECT_FALSE(has_index(engine));
  }
}

TEST_P(Parsing, ASentenceSearchesTheSegmentsOfWhatItsWordsAreMappedTo) {
  if (simulated_device()) GTEST_SKIP() << "its store is one segment";
  const Engine engine = counted({.device_memory = 256 << 10});
  ASSERT_GT(engine.core().workspace().pools.pairs.segments().size(), 4);
  std::vector<WordId> reversed;
  for (std::uint32_t id = words; id-- > 0;) reversed.push_back(WordId{id});
  engine.core().metadata().substitution_map = reversed;
  for (int round = 0; round < 20; ++round) {
    const Text mapped = random_text(random, 1, words, 6);
    Text text = mapped;
    for (WordId& token : text.tokens) token = reversed[index_of(token)];
    expect_same(engine.parse(text), model_parses(mapped, stored_mi(engine)));
  }
  EXPECT_FALSE(has_index(engine));
}

TEST_P(Parsing, RecentMiOverridesThePoolAndItsIndex) {
  for (const bool indexed : {false, true}) {
    Engine engine = counted({}, /*unordered=*/indexed);
    while (indexed && !has_index(engine))
      engine.parse(text_with_unknown_words(scaled(3, 99, 99), 9));
    const Text text = random_text(random, scaled(1, 4, 4), words, scaled(6, 12, 12));
    engine.count(text, {.window = 2});
    engine.compute_mi(MiPass::dirty);
    engine.add_pairs_with_mi({{{WordId{1}, WordId{0}, 1, 50}}});
    const Text parsed{{WordId{1}, WordId{2}, WordId{3}, WordId{0}}, {4}};
    const Parses ours = engine.parse(text);
    EXPECT_THAT(engine.parse(parsed).links, ::testing::Contains(Link{0, 3}));
    EXPECT_FALSE(engine.core().workspace_to_read(Needs::mi).pools.pairs.recent().empty());
    EXPECT_TRUE(has_index(engine) || !indexed);
    expect_same(ours, model_parses(text, stored_mi(engine), {}, is_planar));
  }
}

TEST_P(Parsing, EveryChangeOfMiIsSeen) {
  Engine engine = counted();
  const Text text = text_with_unknown_words(scaled(4, 200, 200), scaled(8, 20, 20));
  const std::vector<std::function<void()>> changes{
      [] {},
      [&] { engine.count(random_text(random, scaled(2, 50, 50), 2 * words / 3)); },
      [&] { engine.compute_mi(MiPass::dirty); },
      [&] { engine.compute_mi(); },
      [&] {
        engine.add_pairs_with_mi({{{WordId{0}, WordId{0}, 1, 30}}});
      },
      [&] {
        engine.erase_pairs({{{WordId{0}, WordId{0}}}});
      },
      [&] { engine.trim_pairs({.min_count = 2}); }};
  for (const auto& change : changes) {
    change();
    expect_like_model(engine, text);
  }
}

TEST_P(Parsing, WordsThatAreNewerThanTheIndexAreUnseen) {
  Engine engine = counted();
  engine.parse(random_text(random, scaled(8, 200, 200), words));
  ASSERT_TRUE(has_index(engine));
  const WordId newer = numbered_words(engine, words + 1).back();
  expect_like_model(engine, {{newer, WordId{0}, WordId{1}, newer, WordId{2}}, {5}});
}

TEST_P(Parsing, WordsGoThroughTheSubstitutionMapUnlessTheCallerOptsOut) {
  const Engine engine = counted();
  engine.core().metadata().substitution_map = std::vector{WordId{5}, WordId{1}, WordId{5}};
  const Text text = text_with_unknown_words(scaled(3, 40, 40), 10);
  expect_like_model(engine, text, {.map_words = false});
  Text mapped = text;
  for (const WordId word : {WordId{0}, WordId{2}}) {
    std::ranges::replace(mapped.tokens, word, WordId{5});
  }
  expect_same(engine.parse(text), model_parses(mapped, stored_mi(engine)));
}

TEST_P(Parsing, AnEnormousSentenceGoesInPieces) {
  if (simulated_device()) GTEST_SKIP() << "too slow to simulate";
  const Engine engine = counted({.device_memory = 2 << 20});
  Text text{std::vector<WordId>(20'517), {3, 20'001, 0, 257, 256}};
  for (WordId& token : text.tokens) token = random_word(random, words);
  expect_like_model(engine, text, {.max_length = 16});

  const Parses usual = engine.parse(text);
  EXPECT_EQ(usual.split_sentences, 2);
  EXPECT_THAT(usual.counts, ::testing::ElementsAre(2, 78 * 255 + 32, 0, 255, 255));
  text = {{text.tokens.begin(), text.tokens.begin() + 67}, {67}};
  EXPECT_THAT(engine.parse(text, {ParseMethod::pmfg}).counts, ::testing::ElementsAre(186 + 3));
}

TEST_P(Parsing, ReopeningChangesNoParseAndParsingChangesNoStore) {
  const TempDir folder;
  const Text text = text_with_unknown_words(scaled(2, 200, 200), 10);
  Engine engine = counted({}, false, folder / "store");
  const std::uint64_t generation = engine.checkpoint();
  const Parses before = engine.parse(text);
  EXPECT_EQ(engine.checkpoint(), generation);
  engine.close();
  expect_same(open_with(folder / "store", {}, {.wide = GetParam()}).parse(text), before);
}

TEST(ParsingErrors, ParsingNeedsMi) {
  const TempDir folder;
  Engine engine = Engine::open(folder / "store");
  const Text text{numbered_words(engine, 3), {3}};
  EXPECT_TRUE(throws(ErrorCode::not_ready, "count_files()", [&] { engine.parse(text); }));
  engine.count(text);
  EXPECT_TRUE(throws(ErrorCode::not_ready, "compute_mi()", [&] { engine.parse(text); }));
  engine.close();
  engine = Engine::open(folder / "store");
  EXPECT_TRUE(throws(ErrorCode::not_ready, "compute_mi()", [&] { engine.parse(text); }));
  engine.compute_mi();
  EXPECT_EQ(engine.parse(text).links.size(), 2);
  EXPECT_TRUE(engine.parse({}).counts.empty());
  EXPECT_THAT(engine.parse(Text{{kNoWord}, {0, 1, 0}}, {ParseMethod::mpg}).counts,
              ::testing::ElementsAre(0, 0, 0));
}

TEST(ParsingErrors, BadArgumentsAreNamed) {
  Engine engine = Engine::in_memory();
  const Text text{numbered_words(engine, 3), {3}};
  engine.count(text);
  engine.compute_mi();
  const auto refuses = [&](std::string_view part, const Text& given, const ParseOptions& options) {
    return throws(ErrorCode::invalid_argument, part, [&] { engine.parse(given, options); });
  };
  EXPECT_TRUE(refuses("no word with id 3", {{kNoWord, WordId{3}}, {2}}, {}));
  EXPECT_TRUE(refuses("add up to 4", {text.tokens, {2, 2}}, {}));
  EXPECT_TRUE(refuses("a parse method is", text, {ParseMethod{9}}));
  EXPECT_TRUE(refuses("penalty is not a number", text, {.penalty = kNoMi}));
  EXPECT_TRUE(refuses("penalty is inf", text, {.penalty = HUGE_VAL}));
  EXPECT_TRUE(refuses("unseen pairs is not a number", text, {.unseen = kNoMi}));
  EXPECT_TRUE(refuses("the limit is 4096; set `max_length`", {std::vector<WordId>(4097), {4097}},
                      {.max_length = 5000}));
}

}  // namespace
}  // namespace sheaf::test
