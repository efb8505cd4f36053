// Counting into a store that is larger than the device.

#include "tests/engine/fixtures.h"

namespace sheaf::test {
namespace {

constexpr std::size_t kWords = 300;

// Evenly drawn, so that new pairs keep coming.
Text even_text(std::mt19937& random, std::uint32_t tokens) {
  Text text{{}, {tokens}};
  while (text.tokens.size() < tokens)
    text.tokens.push_back(WordId{std::uint32_t(random() % kWords)});
  return text;
}

ProfileStep step_named(const Engine& engine, std::string_view name) {
  const std::vector<ProfileStep> steps = engine.profile();
  const auto found = std::ranges::find(steps, name, &ProfileStep::name);
  return found == steps.end() ? ProfileStep{} : *found;
}

TEST(LargeStore, PassesThroughTheSpillFileOnceForAllItsAdditions) {
  if (simulated_device()) GTEST_SKIP() << "too slow to simulate";
  for (const bool wide : {false, true}) {
    Engine engine = open_with("", {.device_memory = 512 << 10, .profile = true},
                              {.wide = wide, .host_budget = 0});
    numbered_words(engine, kWords);
    std::mt19937 random(1);
    PairModel model;
    const Text text = even_text(random, 40000);
    engine.count(text);
    model.count(text, 6);
    const std::size_t pool_bytes = 17 * engine.info().pairs;
    EXPECT_GT(pool_bytes, 2 * (512 << 10));
    EXPECT_GT(step_named(engine, "keep on the host").calls, 10);
    EXPECT_LT(step_named(engine, "spill to disk").bytes, 2 * pool_bytes);
    expect_equal(engine, model);
  }
}

TEST(LargeStore, LosesNothingWhenTheDeviceFailsWhileMerging) {
  if (simulated_device()) GTEST_SKIP() << "too slow to simulate";
  std::size_t launches_to_a_fault = SIZE_MAX;
  const auto fault = [&](gpu::Operation operation) {
    return operation == gpu::Operation::launch && launches_to_a_fault-- == 0;
  };
  Engine engine = open_with("", {.device_memory = 512 << 10}, {.device_fault = fault});
  numbered_words(engine, kWords);
  std::mt19937 random(2);
  PairModel model;
  std::size_t failures = 0;
  for (std::size_t nth = 100; nth < 2000; nth += nth / 2) {
    const Text text = even_text(random, 2500);
    engine.count(text);
    model.count(text, 6);
    launches_to_a_fault = nth;
    try {
      engine.info();
    } catch (const Error&) {
      ++failures;
    }
    launches_to_a_fault = SIZE_MAX;
  }
  EXPECT_GT(failures, 4);
  expect_equal(engine, model);
}

}  // namespace
}  // namespace sheaf::test
