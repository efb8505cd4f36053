// Random calls on an engine and on the plain model, across checkpoints and reopening.

#include <sstream>
#include <thread>

#include "sheaf/maintenance.h"
#include "tests/engine/fixtures.h"

namespace sheaf::test {
namespace {

constexpr std::size_t kFirstWords = 80;

// The seed's low bits choose the rules, the layout of work, and a budget that forces many segments,
// tables that fill, and spilling.
class RandomRun {
 public:
  explicit RandomRun(std::uint32_t seed)
      : random_(seed), wide_((seed & 1) != 0), tight_((seed & 2) != 0) {
    model_.unordered = (seed & 4) != 0;
    model_.weight = (seed + seed / 8) % 3 == 0 ? Weight::distance : Weight::flat;
    open();
    engine_->set_rules({.window = 3, .weight = model_.weight, .unordered = model_.unordered});
    numbered_words(*engine_, words_);
    checkpoint();
  }

  void step() {
    const std::uint32_t choice = random_() % 20;
    if (choice < 10) return change();
    if (choice < 12) return learn_by_sentences();
    if (choice < 14) return read();
    if (choice < 15) return fail_midway();
    if (choice < 18) return checkpoint();
    if (choice < 19) {
      engine_->close();
      saved_ = model_;
    }
    if (random_() % 3 == 0) move_to_a_copy();
    open();
    model_ = saved_;
    words_ = engine_->info().words;
    expect_equal(*engine_, model_);
  }

  void end() {
    expect_equal(*engine_, model_);
    checkpoint();
    verify(folder_ / "store");
  }

 private:
  void open() {
    engine_.reset();
    engine_.emplace(open_with(
        folder_ / "store",
        {.device_memory = tight_ ? 192U << 10 : 0, .start_in_background = random_() % 2 == 0},
        {.wide = wide_, .host_budget = 64 << 10}));
  }

  // The last checkpoint goes through a dump, or through an engine that writes all of it anew.
  void move_to_a_copy() {
    engine_.reset();
    if (random_() % 2 == 0) {
      std::stringstream dumped;
      dump(folder_ / "store", dumped);
      restore(dumped, folder_ / "copy");
    } else {
      Engine copy = open_with(folder_ / "copy", {}, {.wide = wide_});
      copy.merge(Reader::open(folder_ / "store"));
      copy.close();
    }
    remove_all(folder_ / "store");
    rename(folder_ / "copy", folder_ / "store");
  }

  void checkpoint() {
    engine_->start_checkpoint();
    saved_ = model_;
    if (random_() % 2 == 0) change();
    engine_->wait_for_checkpoint();
    const Reader reader = Reader::open(folder_ / "store");
    expect_equal(reader, saved_);
    expect_some_pairs(reader, saved_);
  }

  std::size_t batch_size() { return 1 + random_() % (random_() % 3 == 0 ? largest_batch_ : 5); }

  // Counts are multiples of a quarter, so the model's sums are exact too.
  std::vector<Pair> random_pairs() {
    std::vector<Pair> pairs;
    for (std::size_t i = batch_size(); i > 0; --i) {
      Pair pair{random_word(random_, words_), random_word(random_, words_),
                random_() % 5 == 0 ? 0 : random_() % 40 / 4.0,
                random_() % 4 == 0 ? kNoMi : random_() % 100 / 8.0};
      if (pair.count == 0) pair.mi = kNoMi;
      if (!model_.unordered || pair.left != pair.right) pairs.push_back(pair);
    }
    return pairs;
  }

  void change() {
    const std::vector<Pair> pairs = random_pairs();
    std::vector<PairKey> keys;
    switch (random_() % 12) {
      case 0:
        engine_->add_pairs(pairs);
        for (const Pair& p : pairs) model_.add(p.left, p.right, p.count);
        return;
      case 1:
        engine_->add_pairs_with_mi(pairs);
        for (const Pair& p : pairs) model_.add(p.left, p.right, p.count, p.mi);
        return;
      case 2:
        engine_->set_pairs(pairs);
        for (const Pair& p : pairs) model_.set(p.left, p.right, p.count);
        return;
      case 3:
        for (const Pair& p : pairs) {
          keys.push_back({p.left, p.right});
          model_.set(p.left, p.right, 0);
        }
        return engine_->erase_pairs(keys);
      case 4:
        EXPECT_EQ(engine_->compute_mi(MiPass::all), model_.compute_mi(MiPass::all));
        EXPECT_FALSE(engine_->info().mi_stale);
        return;
      case 5:
      case 6:
        EXPECT_EQ(engine_->compute_mi(MiPass::dirty), model_.compute_mi(MiPass::dirty));
        return;
      case 7:
        if (random_() % 3 == 0) return trim();
        if (random_() % 3 == 0) return merge_last_checkpoint();
        words_ = numbered_words(*engine_, std::min<std::size_t>(words_ + 30, 200)).size();
        return;
      default:
        return count();
    }
  }

  void count() {
    const Text text = random_text(random_, batch_size(), words_, random_() % 9 == 0 ? 60 : 12);
    const std::uint32_t window = random_() % 3 == 0 ? 1 + random_() % 9 : 0;
    engine_->count(text, {.window = window});
    model_.count(text, window == 0 ? 3 : window);
  }

  // Small changes between small reads, which stay in the pool's recent level until it is full.
  void learn_by_sentences() {
    for (std::size_t left = random_() % (simulated_device() ? 4 : 20); left > 0; --left) {
      const Text text = random_text(random_, 1, words_, 12);
      engine_->count(text);
      model_.count(text, 3);
      const Pair given{WordId{0}, WordId{1 + std::uint32_t(random_() % (words_ - 1))}, 0.25, 7};
      if (random_() % 4 == 0) {
        engine_->add_pairs_with_mi({&given, 1});
        model_.add(given.left, given.right, given.count, given.mi);
      }
      if (random_() % 2 == 0) {
        EXPECT_EQ(engine_->compute_mi(MiPass::dirty), model_.compute_mi(MiPass::dirty));
      }
      if (random_() % 2 == 0) expect_some_pairs(*engine_, model_);
      if (random_() % 4 == 0) expect_equal_sums(*engine_, model_);
    }
  }

  void trim() {
    const TrimOptions options{double(random_() % 3), double(random_() % 12)};
    const TrimReport report = engine_->trim_pairs(options);
    EXPECT_EQ(report.removed, model_.trim(options));
    EXPECT_EQ(report.kept, model_.pairs.size());
  }

  void merge_last_checkpoint() {
    engine_->wait_for_checkpoint();
    engine_->merge(Reader::open(folder_ / "store"), /*again=*/true);
    for (const auto& [key, record] : saved_.pairs) model_.add(key.first, key.second, record.count);
    for (const auto& [word, count] : saved_.occurrences) model_.occurrences[word] += count;
    model_.compute_mi(MiPass::all);
  }

  void expect_some_pairs(const View& view, const PairModel& model) {
    std::vector<PairKey> keys(100);
    for (PairKey& key : keys) {
      key = {random_word(random_, kFirstWords), random_word(random_, kFirstWords)};
    }
    const std::vector<Pair> found = view.get_pairs(keys);
    for (std::size_t i = 0; i < keys.size(); ++i) {
      EXPECT_TRUE(agrees(found[i], model.get(keys[i].left, keys[i].right)));
    }
  }

  void read() {
    expect_some_pairs(*engine_, model_);
    const WordId word = random_word(random_, words_);
    EXPECT_EQ(pairs_in(*engine_, WordRange::only(word)).size(),
              std::ranges::count_if(model_.pairs, [&](auto& p) { return p.first.first == word; }));
    expect_equal(*engine_, model_);
  }

  void fail_midway() {
    const auto before = std::pair(model_, words_);
    EXPECT_THROW(engine_->atomically([&] {
      for (int i = 0; i < 3; ++i) change();
      throw std::logic_error("on purpose");
    }),
                 std::logic_error);
    std::tie(model_, words_) = before;
  }

  const TempDir folder_;
  std::mt19937 random_;
  const bool wide_;
  const bool tight_;
  const std::size_t largest_batch_ = simulated_device() ? 30 : 600;
  std::size_t words_ = kFirstWords;
  PairModel model_, saved_;
  std::optional<Engine> engine_;
};

class Model : public ::testing::TestWithParam<std::uint32_t> {};

TEST_P(Model, AgreesWithRandomCalls) {
  RandomRun run(GetParam());
  for (int step = 0; step < (simulated_device() ? 25 : 90) && !HasFailure(); ++step) run.step();
  run.end();
}

INSTANTIATE_TEST_SUITE_P(Seeds, Model,
                         ::testing::Range(0U, long_mode()          ? 200U
                                              : simulated_device() ? 4U
                                                                   : 16U));

TEST(Threads, CallsFromSeveralAreExact) {
  const TempDir folder;
  Engine engine = Engine::open(folder / "store", {.start_in_background = true});
  std::mt19937 random(5);
  std::vector<Text> texts;
  PairModel model;
  for (int i = 0; i < (simulated_device() ? 8 : 240); ++i) {
    model.count(texts.emplace_back(random_text(random, 3, 50)), 6);
    model.add(WordId{1}, WordId{2}, 0.5);
  }

  std::vector<std::jthread> threads;
  for (std::size_t first = 0; first < 4; ++first) {
    threads.emplace_back([&, first] {
      numbered_words(engine, 50);
      for (std::size_t i = first; i < texts.size(); i += 4) {
        engine.count(texts[i]);
        engine.add_pairs({{{WordId{1}, WordId{2}, 0.5}}});
        if (i % 7 == 0) engine.compute_mi(MiPass::dirty);
        if (i % 13 == 0) engine.start_checkpoint();
        if (i % 17 == 0) engine.strongest_pairs();
        if (i % 23 == 0) engine.checkpoint();
      }
    });
  }
  threads.clear();
  engine.compute_mi();
  model.compute_mi(MiPass::all);
  engine.close();
  expect_equal(Reader::open(folder / "store"), model);
}

}  // namespace
}  // namespace sheaf::test
