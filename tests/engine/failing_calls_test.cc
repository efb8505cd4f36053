// A call that fails changes nothing, wherever it fails.

#include <fmt/format.h>

#include <cstdlib>
#include <new>

#include "tests/engine/fixtures.h"

namespace {

// How many more of this thread's allocations succeed. Negative: all.
thread_local int allocations_left = -1;

}  // namespace

[[gnu::noinline]] void* operator new(std::size_t size, const std::nothrow_t& /*tag*/) noexcept {
  if (allocations_left >= 0 && allocations_left-- == 0) return nullptr;
  return std::malloc(std::max<std::size_t>(size, 1));
}
[[gnu::noinline]] void* operator new(std::size_t size) {
  if (void* const memory = operator new(size, std::nothrow)) return memory;
  throw std::bad_alloc();
}
[[gnu::noinline]] void operator delete(void* memory) noexcept { std::free(memory); }
[[gnu::noinline]] void operator delete(void* memory, std::size_t /*size*/) noexcept {
  std::free(memory);
}

namespace sheaf::test {
namespace {

// Repeats `call` with its first allocation failing, then its second, and so on until it succeeds.
void repeat_until_memory_suffices(const std::function<void()>& call) {
  for (int allowed = 0;; ++allowed) {
    allocations_left = allowed;
    try {
      call();
    } catch (const std::bad_alloc&) {
      continue;
    }
    allocations_left = -1;
    EXPECT_GT(allowed, 1);
    return;
  }
}

TEST(FailingCalls, ThatRunOutOfHostMemoryLeaveNoPartOfTheirBatch) {
  Engine engine = Engine::in_memory();
  std::vector<std::string> texts;
  texts.reserve(100);
  for (int i = 0; i < 100; ++i) texts.push_back(fmt::format("w{}", i));
  repeat_until_memory_suffices([&] { engine.intern_words(texts); });
  const std::vector<WordId> words = engine.find_words(texts);
  ASSERT_EQ(words.back(), WordId{99});

  PairModel model;
  const Text text{{words[0], words[1], words[2], words[3], words[4]}, {2, 3}};
  repeat_until_memory_suffices([&] { engine.count(text); });
  model.count(text, 6);

  std::vector<Pair> pairs;
  for (std::uint32_t i = 10; i < 30; ++i)
    pairs.push_back({words[i], words[i + 1], 1, i < 13 ? kNoMi : i});
  repeat_until_memory_suffices([&] { engine.add_pairs_with_mi(pairs); });
  for (const Pair& pair : pairs) model.add(pair.left, pair.right, pair.count, pair.mi);

  const std::vector<Link> links{{0, 1}, {1, 2}};
  const std::vector<std::uint32_t> link_counts{1, 1};
  repeat_until_memory_suffices([&] { engine.count_linked_sections(text, {links, link_counts}); });

  expect_equal(engine, model);
  EXPECT_EQ(engine.info().section_total, 4);
}

// The text's call flushes the sentence before it, while its own words are in the vocabulary.
TEST(FailingCalls, TakeBackTheirWordsAndLeaveNoSumsForThem) {
  std::size_t launches = 0;
  std::size_t failing = 0;
  const detail::Seams seams{.device_fault = [&](gpu::Operation operation) {
    return operation == gpu::Operation::launch && ++launches == failing;
  }};
  std::mt19937 random(1);
  const Text text = random_text(random, 600, 200);
  PairModel model;
  model.count(text, 2);
  for (const bool fails : {false, true}) {
    Engine engine = open_with("", {.device_memory = 1 << 18}, seams);
    numbered_words(engine, 200);
    engine.count(text, {.window = 2});
    failing = std::exchange(launches, 0);  // The last launch of the run before.
    const auto count_new_words = [&] { engine.count_text("x y z"); };
    if (!fails) {
      count_new_words();
      continue;
    }
    EXPECT_THROW(count_new_words(), Error);
    EXPECT_EQ(engine.info().words, 200);
    EXPECT_EQ(engine.info().rules.window, std::nullopt);
    EXPECT_EQ(engine.core().workspace().pools.pairs.sums().left().size(), 200);
    expect_equal(engine, model);
  }
}

TEST(FailingCalls, InAChangeThatIsCaughtLeaveTheCallsAroundThem) {
  Engine engine = Engine::in_memory();
  engine.count_text("a b");
  engine.atomically([&] {
    engine.count_text("a b");
    EXPECT_THROW(engine.atomically([&] {
      engine.set_learner_state("dropped");
      engine.count_text("a b c");
      throw std::logic_error("on purpose");
    }),
                 std::logic_error);
    engine.count_text("a b");
  });
  EXPECT_EQ(engine.info().words, 2);
  EXPECT_EQ(engine.info().observations, 3);
  EXPECT_EQ(engine.learner_state(), "");
}

TEST(Subtracting, ErasesWhatReachesZeroAndRefusesToGoBelow) {
  Engine engine = Engine::in_memory();
  const auto w = numbered_words(engine, 3);
  engine.add_pairs({{{w[0], w[1], 5}, {w[1], w[2], 2}, {w[2], w[0], 1}}});
  engine.compute_mi();
  const Workspace space = engine.core().workspace();
  const auto subtract = [&](const std::vector<Key>& keys, const std::vector<double>& counts) {
    Pool taken;
    taken.apply(space.context(),
                {space.device.upload(keys, "a test"), space.device.upload(counts, "a test")});
    return space.pools.pairs.subtract(space.context(), taken);
  };
  EXPECT_FALSE(subtract({make_key(0, 1), make_key(1, 2)}, {1, 3}));
  EXPECT_FALSE(subtract({make_key(0, 1), make_key(1, 1)}, {1, 1}));
  EXPECT_EQ(engine.info().observations, 8);
  EXPECT_FALSE(engine.info().mi_stale);

  EXPECT_TRUE(subtract({make_key(0, 1), make_key(1, 2)}, {2, 2}));
  EXPECT_EQ(engine.compute_mi(MiPass::dirty), 1);
  engine.compute_mi();
  PairModel model;
  model.set(w[0], w[1], 3);
  model.set(w[2], w[0], 1);
  model.compute_mi(MiPass::all);
  expect_equal(engine, model);
}

}  // namespace
}  // namespace sheaf::test
