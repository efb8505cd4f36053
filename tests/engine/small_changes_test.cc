// A learner that counts, reads, computes dirty MI and parses one sentence at a time.

#include "tests/engine/fixtures.h"

namespace sheaf::test {
namespace {

class SmallChanges : public ::testing::Test {
 protected:
  void SetUp() override {
    if (simulated_device()) GTEST_SKIP() << "too slow to simulate";
    numbered_words(engine, kWords);
    const Text text = random_text(random, 1000, kWords);
    engine.count(text);
    model.count(text, 6);
    engine.compute_mi();
    model.compute_mi(MiPass::all);
  }

  const StoredPool& pairs() const { return engine.core().workspace_to_read(Needs::mi).pools.pairs; }

  Text count_a_sentence() {
    Text text = random_text(random, 1, kWords);
    text.tokens.insert(text.tokens.end(), {WordId{0}, WordId{1}});
    text.lengths[0] += 2;
    engine.count(text);
    model.count(text, 6);
    return text;
  }

  void learn_a_sentence() {
    const Text text = count_a_sentence();
    EXPECT_EQ(engine.compute_mi(MiPass::dirty), model.compute_mi(MiPass::dirty));
    EXPECT_TRUE(
        agrees(engine.get_pairs({{{WordId{0}, WordId{1}}}})[0], model.get(WordId{0}, WordId{1})));
    EXPECT_EQ(engine.parse(text).links.size(), text.tokens.size() - 1);
  }

  static constexpr std::size_t kWords = 2000;
  std::mt19937 random{3};
  PairModel model;
  std::size_t operations_to_a_fault = SIZE_MAX;
  Engine engine = open_with(
      "", {}, {.device_fault = [this](gpu::Operation) { return operations_to_a_fault-- == 0; }});
};

TEST_F(SmallChanges, RewriteNeitherThePoolNorTheWordsSums) {
  const Pool before = pairs().beneath();
  const Pool words_before = engine.core().workspace().pools.word_counts.map();
  for (int i = 0; i < 10; ++i) learn_a_sentence();
  EXPECT_TRUE(engine.core().workspace_to_read(Needs::mi).pools.word_counts.segments()[0].counts ==
              words_before.segments()[0].counts);
  engine.atomically([&] { learn_a_sentence(); });
  expect_equal_sums(engine, model);

  const Pool& after = pairs().beneath();
  EXPECT_TRUE(after.segments()[0].counts == before.segments()[0].counts &&
              after.segments()[0].mi == before.segments()[0].mi &&
              after.sums().left() == before.sums().left());
  expect_equal(engine, model);
}

TEST_F(SmallChanges, AreMergedWhenTheyHaveGrown) {
  const std::size_t before = pairs().beneath().size();
  for (int i = 0; i < 100; ++i) {
    learn_a_sentence();
    ASSERT_LE(pairs().recent().rows().size(), 16 * std::sqrt(pairs().size()));
  }
  EXPECT_GT(pairs().beneath().size(), before);
  expect_equal(engine, model);
}

TEST_F(SmallChanges, LoseNothingWhereverTheDeviceFails) {
  learn_a_sentence();
  std::size_t nth = 0;
  for (bool failed = true; failed && !HasFailure(); ++nth) {
    SCOPED_TRACE(nth);
    count_a_sentence();
    operations_to_a_fault = nth;
    try {
      engine.compute_mi(MiPass::dirty);
      failed = false;
    } catch (const Error&) {
      engine.compute_mi(MiPass::dirty);
    }
    operations_to_a_fault = SIZE_MAX;
    model.compute_mi(MiPass::dirty);
  }
  EXPECT_GT(nth, 20);
  expect_equal(engine, model);
}

}  // namespace
}  // namespace sheaf::test
