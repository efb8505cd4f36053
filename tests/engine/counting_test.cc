#include <numeric>

#include "tests/engine/fixtures.h"

namespace sheaf::test {
namespace {

using ::testing::DoubleNear;
using ::testing::ElementsAre;
using ::testing::FieldsAre;

constexpr WordId w0{0}, w1{1}, w2{2};

class Counting : public ::testing::Test {
 protected:
  Counting() { numbered_words(engine, 40); }

  Engine engine = Engine::in_memory();
  std::mt19937 random{3};
};

TEST_F(Counting, ARepeatedWordPairsWithItself) {
  engine.count(Text{{w0, w1, w2, w1}, {4}});
  std::vector<std::tuple<WordId, WordId, double>> counts;
  for (const Pair& pair : pairs_in(engine)) counts.emplace_back(pair.left, pair.right, pair.count);
  EXPECT_THAT(counts, ElementsAre(FieldsAre(w0, w1, 2), FieldsAre(w0, w2, 1), FieldsAre(w1, w1, 1),
                                  FieldsAre(w1, w2, 1), FieldsAre(w2, w1, 1)));
}

TEST_F(Counting, OneSentenceOfMillionsOfOneWordIsCountedWhole) {
  if (simulated_device()) GTEST_SKIP() << "too large to simulate";
  const std::uint32_t length = 4'500'000;
  Text text{std::vector(length, w1), {length}};
  engine.count(text, {.window = 2});
  text.tokens.back() = WordId{40};
  EXPECT_TRUE(throws(ErrorCode::invalid_argument, "id 40", [&] { engine.count(text); }));
  EXPECT_EQ(pairs_in(engine).at(0).count, 2.0 * length - 3);
  EXPECT_EQ(engine.words()[1].count, length);
}

TEST_F(Counting, AStoreManyTimesTheBudgetEqualsTheModel) {
  if (simulated_device()) GTEST_SKIP() << "too large to simulate";
  const TempDir folder;
  constexpr std::size_t kBudget = 512 << 10;
  const Text text = random_text(random, 9000, 1000);
  PairModel model;
  for (int run = 0; run < 2; ++run) {
    Engine small = Engine::open(folder / "store", {.device_memory = kBudget});
    numbered_words(small, 1000);
    small.count(text);
    model.count(text, 6);
    EXPECT_GT(small.info().pairs * 24, 4 * kBudget);
    small.trim_pairs({.min_word_count = 100});
    model.trim({.min_word_count = 100});
    EXPECT_LE(small.core().device().peak_memory(), kBudget);
    small.close();
    expect_equal(Reader::open(folder / "store"), model);
  }
}

TEST_F(Counting, TooLittleMemorySaysWhatIsNeededAndLosesNothing) {
  Engine small = Engine::in_memory({.device_memory = 64 << 10});
  numbered_words(small, 20000);
  EXPECT_TRUE(throws(ErrorCode::out_of_memory, "device_memory", [&] {
    small.atomically([&] {
      small.count(Text{{w0, w1}, {2}});
      small.compute_mi();
    });
  }));
  EXPECT_EQ(small.info().pairs, 0);
}

TEST_F(Counting, SumsDoNotDependOnWhatHasComeAndGone) {
  engine.add_pairs({{{w0, w1, 0.1}, {w0, w2, 1e22}, {w1, w1, 1e-22}, {w2, w1, 0.2}}});
  EXPECT_EQ(engine.info().observations, 1e22);
  engine.erase_pairs({{{w0, w2}}});
  EXPECT_EQ(engine.words()[0].left_sum, 0.1);
  EXPECT_EQ(engine.words()[1].left_sum, 1e-22);
  EXPECT_EQ(engine.words()[2].right_sum, 0);
  // 0.1 + 0.2 lies halfway between two doubles, and the speck tips it upwards too.
  EXPECT_EQ(engine.info().observations, 0.30000000000000004);
}

TEST_F(Counting, WholeCountsAreExactUpToTwoToThe53) {
  engine.add_pairs({{{w0, w1, 0x1p53 - 2}}});
  engine.count(Text{{w0, w1}, {2}});
  EXPECT_EQ(engine.info().observations, 0x1p53 - 1);
}

TEST_F(Counting, MiIsStaleUntilAFullPass) {
  engine.count(Text{{w0, w1, w2}, {3}});
  EXPECT_TRUE(engine.info().mi_stale);
  engine.compute_mi();
  engine.add_pairs({{{w0, w1, 0}}});
  EXPECT_FALSE(engine.info().mi_stale);
  engine.add_pairs({{{w0, w1, 1}}});
  EXPECT_EQ(engine.compute_mi(MiPass::dirty), 1);
  EXPECT_TRUE(engine.info().mi_stale);
}

TEST_F(Counting, MiThatCameWithEveryPairIsNotStale) {
  engine.add_pairs_with_mi({{{w0, w1, 2, 7.5}}});
  EXPECT_FALSE(engine.info().mi_stale);
  engine.add_pairs_with_mi({{{w0, w2, 2}}});
  EXPECT_TRUE(engine.info().mi_stale);
}

TEST_F(Counting, StatisticsAgreeWithAScan) {
  engine.count(random_text(random, 30, 40));
  engine.compute_mi();
  engine.add_pairs_with_mi({{{w0, w0, 1, -1}, {w0, w1, 1, 0.5}, {w0, w2, 1, 2}}});
  engine.add_pairs({{{engine.intern_words({{"new"}})[0], w0, 5}}});

  Histogram expected{std::vector<std::uint64_t>(6)};
  std::size_t passing = 0;
  for (const Pair& pair : pairs_in(engine)) {
    passing += pair.mi > 0.5 && pair.count >= 2;
    ++(std::isnan(pair.mi) ? expected.without_mi
       : pair.mi < -1      ? expected.below
       : pair.mi >= 2      ? expected.above
                           : expected.bins[std::size_t((pair.mi + 1) * 2)]);
  }
  EXPECT_THAT(engine.mi_histogram({-1, 2, 6}),
              FieldsAre(expected.bins, expected.below, expected.above, 1));
  EXPECT_GT(passing, 0);
  EXPECT_EQ(engine.count_pairs({0.5, 2}), passing);
  const auto listed = engine.filter_pairs({0.5, 2});
  EXPECT_EQ(std::ranges::count_if(listed, [](auto& p) { return p.mi > 0.5 && p.count >= 2; }),
            passing);
  EXPECT_EQ(listed.size(), passing);
  EXPECT_EQ(engine.count_pairs({}), engine.info().pairs);
}

TEST_F(Counting, StrongestPairsFallByMiThenCount) {
  engine.add_pairs_with_mi({{{w0, w1, 1, 3}, {w1, w2, 2, 3}, {w2, w2, 9}, {w2, w0, 1, 4}}});
  const auto counts_of = [&](const StrongestOptions& options) {
    std::vector<double> counts;
    for (const Pair& pair : engine.strongest_pairs(options)) counts.push_back(pair.count);
    return counts;
  };
  EXPECT_THAT(counts_of({}), ElementsAre(1, 2, 1, 9));
  EXPECT_THAT(counts_of({.word = w1, .top = 1}), ElementsAre(2));
  EXPECT_THAT(counts_of({.min_count = 2}), ElementsAre(2, 9));
}

TEST_F(Counting, MiOfPlainArraysGoesInBatchesThatFit) {
  const Engine small = Engine::in_memory({.device_memory = 32 << 10});
  std::vector<double> counts(3000);
  std::iota(counts.begin(), counts.end(), 1);
  const auto mi = small.mi_of(counts, std::vector(3000, 4.0), std::vector(3000, 2.0), 16);
  for (std::size_t i = 0; i < mi.size(); ++i)
    ASSERT_THAT(mi[i], DoubleNear(std::log2(2 * counts[i]), 1e-12));
  EXPECT_TRUE(throws(ErrorCode::invalid_argument, "1 left sums",
                     [&] { small.mi_of(counts, {{1.0}}, counts, 1); }));
  EXPECT_TRUE(throws(ErrorCode::invalid_argument, "row 0",
                     [&] { small.mi_of({{1.0}}, {{0.0}}, {{1.0}}, 1); }));
}

TEST_F(Counting, MiHasTheSameBitsOnEveryDevice) {
  const std::vector<double> counts{0.125, 1, 3, 1e-22, 1.4142135623730951, 0.999999, 1e22, 0};
  const std::vector ones(counts.size(), 1.0);
  const auto mi = engine.mi_of(counts, ones, ones, 1);
  EXPECT_THAT(mi, ElementsAre(-3, 0, 1.5849625007211563, -73.08241808752197, 0.5000000000000001,
                              -1.4426957622784505e-06, 73.08241808752197, -HUGE_VAL));
  for (std::size_t i = 0; i < counts.size(); ++i) EXPECT_DOUBLE_EQ(mi[i], std::log2(counts[i]));
}

TEST_F(Counting, ABadCallChangesNothing) {
  const auto refused = [](std::string_view part, const std::function<void()>& call) {
    return throws(ErrorCode::invalid_argument, part, call);
  };
  EXPECT_TRUE(refused("id 40", [&] { engine.count(Text{{w0, WordId{40}}, {2}}); }));
  EXPECT_TRUE(refused("add up to 3", [&] { engine.count(Text{{w0, w1}, {3}}); }));
  EXPECT_TRUE(refused("window", [&] { engine.count(Text{{w0, w1}, {2}}, {.window = 5000}); }));
  for (const double count : {-1.0, 1e-30, HUGE_VAL, kNoMi}) {
    EXPECT_TRUE(refused("a count is", [&] { engine.add_pairs({{{w0, w1, 1}, {w0, w2, count}}}); }));
  }
  EXPECT_TRUE(refused("UTF-8", [&] { engine.intern_words({{"fine", "\xFF"}}); }));
  EXPECT_TRUE(refused("not a number", [&] { engine.trim_pairs({kNoMi}); }));
  EXPECT_TRUE(refused("histogram", [&] { engine.mi_histogram({2, 1}); }));
  EXPECT_EQ(engine.info().pairs, 0);
  EXPECT_EQ(engine.info().words, 40);
  EXPECT_EQ(engine.info().rules, Rules{});

  engine.set_rules({.unordered = true});
  EXPECT_TRUE(refused("'w1' with itself", [&] { engine.add_pairs({{{w1, w1, 1}}}); }));
}

TEST_F(Counting, TheFirstCountFixesTheRules) {
  engine.count(Text{{w0, w1}, {2}});
  EXPECT_TRUE(throws(ErrorCode::conflict, "`window = 6`, but this asks for `window = 4`",
                     [&] { engine.set_rules({.window = 4}); }));
  EXPECT_TRUE(
      throws(ErrorCode::conflict, "unordered", [&] { engine.set_rules({.unordered = true}); }));
}

TEST(Mi, OfIndependentWordsIsZeroInAnUnorderedStore) {
  constexpr std::uint32_t kWords = 100;
  Engine engine = Engine::in_memory();
  engine.set_rules({.unordered = true});
  const auto words = numbered_words(engine, kWords);
  std::vector<Pair> pairs;
  for (const WordId a : words) {
    for (const WordId b : words) {
      if (a != b) pairs.push_back({a, b, 1});
    }
  }
  for (const MiPass pass : {MiPass::dirty, MiPass::all}) {
    engine.add_pairs(pairs);
    engine.compute_mi(pass);
    // What is left comes from a word's never pairing with itself.
    for (const Pair& pair : pairs_in(engine))
      ASSERT_NEAR(pair.mi, std::log2(kWords / (kWords - 1.0)), 1e-12);
  }
  EXPECT_EQ(engine.info().observations, 2 * pairs.size());
}

TEST(Mi, OfArraysSurvivesProductsBeyondTheRangeOfDoubles) {
  const Engine engine = Engine::in_memory();
  const auto mi = [&](double count, double left, double right, double total) {
    return engine.mi_of({&count, 1}, {&left, 1}, {&right, 1}, total)[0];
  };
  EXPECT_EQ(mi(1e200, 1e200, 1e200, 1e200), 0);
  EXPECT_EQ(mi(1e-200, 1e-200, 1e-200, 1e-200), 0);
  EXPECT_EQ(mi(0x1p500, 0x1p-500, 0x1p-500, 0x1p500), 2000);
  EXPECT_EQ(mi(0, 1e-200, 1e-200, 1), -HUGE_VAL);
}

TEST(GivenMi, ForAPairWithoutACountIsRefused) {
  Engine engine = Engine::in_memory();
  const auto w = numbered_words(engine, 2);
  EXPECT_TRUE(throws(ErrorCode::invalid_argument, "has MI but a count of 0", [&] {
    engine.add_pairs_with_mi({{{w[0], w[1], 1, 2}, {w[1], w[0], 0, 3}}});
  }));
  EXPECT_EQ(engine.info().pairs, 0);
}

}  // namespace
}  // namespace sheaf::test
