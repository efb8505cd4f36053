// Calls in random order, among checkpoints, reopenings and faults.

#include "tests/sections/fixture.h"

namespace sheaf::test {
namespace {

constexpr std::size_t kHistoryWords = 40;

// Makes the same calls of an engine and a model. The model gets those that succeed.
class History {
 public:
  History(Engine& engine, std::uint64_t seed) : engine_(engine), random_(seed) {
    add_words(engine, kHistoryWords);
    classes_ = add_classes(engine, 3);
  }

  void count(std::size_t sentences) {
    const Parsed parsed = random_.parsed(sentences, kHistoryWords);
    const bool map_words = random_.below(2) == 0;
    engine_.count_linked_sections(parsed.sentences(), parsed.linkage(), {.map_words = map_words});
    model.count(parsed.sentences(), parsed.linkage(), map_words);
  }

  void intern(std::size_t count) {
    const auto disjuncts = random_.disjuncts(count, kHistoryWords);
    const auto ids = engine_.intern_disjuncts(disjuncts);
    EXPECT_EQ(ids, model.intern(disjuncts));
  }

  void add_pairs() {
    std::vector<Pair> pairs(30);
    for (Pair& pair : pairs) pair = {random_.word(kHistoryWords), random_.word(kHistoryWords), 1.5};
    engine_.add_pairs(pairs);
    model.add_pairs(pairs, false);
  }

  void substitute() {
    const auto memberships = random_.memberships(kHistoryWords + classes_.size(), classes_);
    engine_.set_memberships(memberships);
    const SubstitutionReport report = engine_.substitute();
    EXPECT_EQ(figures_of(report), figures_of(model.substitute(memberships, false)));
  }

  void clear() {
    engine_.clear_sections();
    model.clear_sections();
  }

  void random_step() {
    const std::uint32_t choice = random_.below(20);
    if (choice < 7) return count(1 + random_.below(30));
    if (choice < 9) return intern(random_.below(20));
    if (choice < 11) return add();
    if (choice < 13) return set();
    if (choice < 15) return erase();
    if (choice < 16) return get();
    if (choice < 17) return trim();
    if (choice < 18) return add_pairs();
    if (random_.below(3) > 0) return substitute();
    clear();
  }

  Model model;

 private:
  // Among the frequent words and disjuncts, so that they meet what is counted.
  std::vector<Section> some_sections() {
    std::vector<Section> sections(model.disjuncts.empty() ? 0 : random_.below(60));
    for (Section& section : sections) {
      section = {random_.word(3), DisjunctId{index_of(random_.word(model.disjuncts.size()))},
                 (1 + random_.below(8)) / 4.0};
    }
    return sections;
  }

  std::vector<SectionKey> some_keys() {
    std::vector<SectionKey> keys;
    for (const Section& section : some_sections()) keys.push_back({section.word, section.disjunct});
    return keys;
  }

  void add() {
    const auto sections = some_sections();
    engine_.add_sections(sections);
    model.add_sections(sections);
  }

  void set() {
    const auto sections = some_sections();
    engine_.set_sections(sections);
    for (const Section& row : sections)
      model.sections[make_key(row.word, row.disjunct)] = row.count;
  }

  void erase() {
    const auto keys = some_keys();
    engine_.erase_sections(keys);
    for (const SectionKey& key : keys) model.sections.erase(make_key(key.word, key.disjunct));
  }

  void get() {
    const auto keys = some_keys();
    std::vector<double> expected;
    for (const SectionKey& key : keys) {
      const auto found = model.sections.find(make_key(key.word, key.disjunct));
      expected.push_back(found == model.sections.end() ? 0 : found->second);
    }
    EXPECT_EQ(engine_.get_sections(keys), expected);

    const WordId word = random_.word(kHistoryWords);
    std::map<Key, double> row;
    engine_.scan_sections(
        [&](std::span<const Section> some) {
          for (const Section& one : some) row[make_key(one.word, one.disjunct)] = one.count;
        },
        WordRange::only(word));
    const KeyRange range = KeyRange::of(WordRange::only(word));
    EXPECT_EQ(row, std::map(model.sections.lower_bound(range.first),
                            model.sections.lower_bound(range.last)));
  }

  void trim() {
    const TrimOptions options{random_.below(3) * 0.75, 1.0 * random_.below(10)};
    const TrimReport report = engine_.trim_sections(options);
    std::map<std::uint32_t, double> sums;
    for (const auto& [key, count] : model.sections) sums[high_of(key)] += count;
    EXPECT_EQ(report.removed, std::erase_if(model.sections, [&](const auto& row) {
                return row.second < options.min_count ||
                       sums[high_of(row.first)] < options.min_word_count;
              }));
  }

  Engine& engine_;
  Random random_;
  std::vector<WordId> classes_;
};

SHEAF_IN_EVERY_SHAPE(Histories);

TEST_P(Histories, AgreeWithTheModelAcrossCheckpointsAndReopenings) {
  const TempDir folder;
  Engine engine = open_engine(GetParam(), folder / "store");
  History history(engine, 2 * GetParam().wide + GetParam().budget);
  Random random(7);
  for (std::size_t step = 0; step < scaled(250); ++step) {
    history.random_step();
    const std::uint32_t choice = random.below(50);
    if (choice < 2) {
      engine.close();
      ASSERT_TRUE(history.model.matches(Reader::open(folder / "store"))) << step;
      engine = open_engine(GetParam(), folder / "store");
    } else if (choice < 4) {
      engine.start_checkpoint();
    } else if (choice < 8) {
      ASSERT_TRUE(history.model.matches(engine)) << step;
    }
  }
  EXPECT_TRUE(history.model.matches(engine));
}

TEST(SectionEdits, TakeEffectInTheOrderOfTheCallsAmongCounting) {
  Engine engine = Engine::in_memory();
  const auto words = add_words(engine, 2);
  Parsed parsed;
  parsed.add(words, {{0, 1}});
  const auto count = [&] { engine.count_linked_sections(parsed.sentences(), parsed.linkage()); };
  const std::vector<SectionKey> keys{{words[0], DisjunctId{0}}, {words[1], DisjunctId{1}}};
  count();
  engine.set_sections(std::vector<Section>{{keys[0].word, keys[0].disjunct, 10}});
  count();
  engine.erase_sections(std::span(keys).last(1));
  count();
  EXPECT_THAT(engine.get_sections(keys), ::testing::ElementsAre(12, 1));
}

// Fails the first device operation of `step`, then the second, and so on until it succeeds.
void expect_faults_to_change_nothing(const std::function<void(Engine&, History&)>& step) {
  if (simulated_device()) GTEST_SKIP() << "too slow";
  std::int64_t countdown = -1;
  Engine engine = open_engine({"Small", false, 64 << 10}, {}, {},
                              [&](gpu::Operation) { return countdown-- == 0; });
  History history(engine, 8);
  history.add_pairs();

  std::size_t faults = 0;
  for (std::int64_t at = 0; countdown < 0; at += long_mode() ? 1 : 1 + at / 16) {
    history.clear();
    history.count(40);
    engine.info();
    countdown = at;
    try {
      step(engine, history);
    } catch (const Error&) {
      ++faults;
    }
    const std::int64_t left = std::exchange(countdown, -1);
    ASSERT_TRUE(history.model.matches(engine)) << at;
    countdown = left;
  }
  EXPECT_GT(faults, 20);
}

TEST(ADeviceFault, LeavesNoDisjunctOfAFailedCall) {
  expect_faults_to_change_nothing([](Engine&, History& history) { history.intern(250); });
}

TEST(ADeviceFault, LeavesNoSectionOfAFailedCall) {
  expect_faults_to_change_nothing([](Engine& engine, History& history) {
    history.count(70);
    engine.info();
  });
}

TEST(ADeviceFault, UndoesASubstitutionWhole) {
  expect_faults_to_change_nothing([](Engine&, History& history) { history.substitute(); });
}

}  // namespace
}  // namespace sheaf::test
