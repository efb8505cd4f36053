// Counting a word at a time, as a CPU does with any but a few tokens.

#include "tests/engine/fixtures.h"

namespace sheaf::test {
namespace {

bool has_counted_by_word(Engine& engine) {
  return std::ranges::count(engine.profile(), "kernel count_by_word.count_rows",
                            &ProfileStep::name) == 1;
}

// The small budget cuts the text into several runs within sentences, and their pairs into pieces.
TEST(CountingByWord, EqualsTheModelUnderEveryRule) {
  for (unsigned seed = 0; seed < (simulated_device() ? 2 : 8); ++seed) {
    SCOPED_TRACE(seed);
    std::mt19937 random(seed);
    PairModel model, adjacent;
    model.unordered = (seed & 1) != 0;
    model.weight = (seed & 2) != 0 ? Weight::distance : Weight::flat;
    const bool tight = (seed & 4) != 0;
    Engine engine =
        open_with({}, {.device_memory = tight ? 512U << 10 : 0, .profile = true}, {.wide = false});
    engine.set_rules({.weight = model.weight, .unordered = model.unordered, .adjacent = true});
    std::size_t words = simulated_device() ? 70 : tight ? 300 : 5000;
    for (const std::uint32_t window : {3, 3, 1, 20}) {
      numbered_words(engine, words += 30);
      const Text text = random_text(random, simulated_device() ? 80 : 700, words, 40);
      engine.count(text, {.window = window});
      model.count(text, window);
      adjacent.count(text, 1);
      if (simulated_device()) break;
    }
    expect_equal(engine, model);
    EXPECT_EQ(engine.info().adjacent_pairs, adjacent.pairs.size());
    engine.scan_adjacent_pairs([&](std::span<const Pair> pairs) {
      for (const Pair& pair : pairs)
        ASSERT_EQ(pair.count, adjacent.get(pair.left, pair.right).count);
    });
    EXPECT_TRUE(has_counted_by_word(engine));
  }
}

TEST(CountingByWord, AGapTakesAPlaceAndIsInNoPair) {
  constexpr std::uint32_t kRepeats = 300;
  for (const bool unordered : {false, true}) {
    Engine engine = open_with({}, {.profile = true}, {.wide = false});
    engine.set_rules({.window = 2, .unordered = unordered});
    const auto w = numbered_words(engine, 3);
    Text text{{}, std::vector(kRepeats, 4U)};
    for (std::uint32_t i = 0; i < kRepeats; ++i) {
      text.tokens.insert(text.tokens.end(), {w[1], kNoWord, w[0], w[2]});
    }
    engine.count(text);
    PairModel model{.unordered = unordered};
    model.add(w[1], w[0], kRepeats);
    model.add(w[0], w[2], kRepeats);
    for (const WordId word : w) model.occurrences[word] = kRepeats;
    expect_equal(engine, model);
    EXPECT_TRUE(has_counted_by_word(engine));
  }
}

TEST(CountingByWord, LosesNothingWhereverTheDeviceFails) {
  if (simulated_device()) GTEST_SKIP() << "too long to simulate";
  std::mt19937 random(1);
  const Text text = random_text(random, 300, 200);
  PairModel model;
  model.count(text, 6);
  bool has_failed = true;
  for (int nth = 1; has_failed; nth += 7) {
    int countdown = nth;
    Engine engine =
        open_with({}, {.device_memory = 512 << 10},
                  {.device_fault = [&](gpu::Operation /*operation*/) { return --countdown == 0; },
                   .wide = false});
    numbered_words(engine, 200);
    engine.count(text);
    try {
      engine.info();
    } catch (const Error&) {
      EXPECT_EQ(countdown, 0);
    }
    has_failed = std::exchange(countdown, 0) <= 0;
    ASSERT_NO_FATAL_FAILURE(expect_equal(engine, model)) << "at operation " << nth;
  }
}

}  // namespace
}  // namespace sheaf::test
