#include "sheaf/reader.h"

#include <atomic>
#include <cmath>
#include <future>

#include "sheaf/maintenance.h"
#include "tests/storage/model.h"
#include "tests/storage/script.h"
#include "tests/support/support.h"

namespace sheaf::storage {
namespace {

using testing::ElementsAre;

class ReaderTest : public testing::Test {
 protected:
  Reader reader_of(const std::vector<Step>& steps) {
    play(steps, store);
    model = Model::of(*Generation::open(store));
    return Reader::open(store);
  }

  const test::TempDir dir;
  const std::filesystem::path store = dir / "store";
  Model model;
};

TEST_F(ReaderTest, ReadsWordsAndClasses) {
  const Reader reader = reader_of(script({5000, 100}));
  EXPECT_THAT(reader.words(std::array{WordId{7}, WordId{0}}),
              ElementsAre(Word{"w7", false, 594, model[Table::left_sums].at(7),
                               model[Table::right_sums].at(7)},
                          Word{"nouns", true}));
  EXPECT_THAT(reader.find_words(std::vector<std::string>{"w603", "nouns"}),
              ElementsAre(WordId{603}, kNoWord));
  EXPECT_THAT(reader.memberships(), ElementsAre(Membership{WordId{1}, WordId{0}, 0.5},
                                                Membership{WordId{2}, WordId{0}, 0.5}));
  const auto map = reader.substitution_map();
  EXPECT_THAT(std::vector(map.begin(), map.begin() + 4),
              ElementsAre(WordId{0}, WordId{0}, WordId{0}, WordId{3}));
  EXPECT_EQ(reader.learner_state(), "2");
}

TEST_F(ReaderTest, ReadsOneRowAndSinglePairs) {
  const Reader reader = reader_of(script({50000, 3000}));
  std::vector<PairKey> row;
  auto next = model[Table::pairs].lower_bound(make_key(300, 0));
  const auto check = [&](std::span<const Pair> pairs) {
    for (const Pair& pair : pairs) {
      EXPECT_THAT(pair, testing::FieldsAre(WordId{300}, WordId{low_of(next->first)}, next->second,
                                           model[Table::mi].at(next->first)));
      row.push_back({pair.left, pair.right});
      ++next;
    }
  };
  reader.scan_pairs(check, WordRange::only(WordId{300}));
  EXPECT_EQ(high_of(next->first), 301);
  next = model[Table::pairs].lower_bound(make_key(300, 0));
  check(reader.get_pairs(row));
  EXPECT_THAT(reader.get_pairs(std::array{PairKey{}}),
              ElementsAre(testing::FieldsAre(WordId{0}, WordId{0}, 0, testing::IsNan())));
}

TEST_F(ReaderTest, ReadsSectionsAndTheirDisjuncts) {
  auto steps = script({10, 10});
  for (std::uint64_t hash = 4; hash < 10000; ++hash) steps[1].disjuncts.push_back({.hash = hash});
  steps[1].summary.info.disjuncts = 10000;
  const Reader reader = reader_of(steps);
  const std::vector<Disjunct> wanted{
      {.hash = 9999}, {{{WordId{603}, Side::right}}}, {.hash = 4096}};
  const std::vector ids{DisjunctId{9999}, DisjunctId{2}, DisjunctId{4096}};
  EXPECT_EQ(reader.disjuncts(ids), wanted);
  EXPECT_EQ(reader.find_disjuncts(wanted), ids);
  EXPECT_THAT(reader.find_disjuncts(std::vector<Disjunct>{{.hash = 1}}), ElementsAre(kNoDisjunct));
  EXPECT_THAT(
      reader.get_sections(std::vector<SectionKey>{{WordId{1}, ids[1]}, {WordId{1}, ids[0]}}),
      ElementsAre(2.5, 0));
  std::vector<Section> sections;
  reader.scan_sections(
      [&](auto more) { sections.insert(sections.end(), more.begin(), more.end()); });
  EXPECT_THAT(sections, ElementsAre(Section{WordId{1}, DisjunctId{0}, 2.5},
                                    Section{WordId{1}, DisjunctId{2}, 2.5}));
}

// The writer files, folds, collects, flushes, compacts and reopens meanwhile.
TEST_F(ReaderTest, SeesOneWholeCheckpointBesideAWriter) {
  std::vector<std::size_t> sizes(test::long_mode() ? 500 : 50);
  for (std::size_t i = 0; i < sizes.size(); ++i) sizes[i] = i % 6 == 0 ? 42000 : 200 << i % 6;
  const auto steps = script(sizes);
  const auto expected = fingerprints(steps);
  play({steps.front()}, store);
  const auto first = Generation::open(store);

  std::atomic<std::size_t> acknowledged = 1;
  auto writing = std::async(std::launch::async, [&] {
    for (std::unique_ptr<Store> writer; acknowledged < steps.size(); ++acknowledged) {
      if (acknowledged % 7 == 0) writer.reset();
      if (!writer) writer = Store::open(store);
      steps[acknowledged].commit(*writer);
    }
  });
  for (int i = 0; writing.wait_for(std::chrono::seconds(0)) != std::future_status::ready; ++i) {
    const std::size_t least = acknowledged;
    const auto copy = dir / std::to_string(i);
    if (i % 16 == 15) snapshot(store, copy);
    const auto seen = Generation::open(i % 16 == 15 ? copy : store);
    ASSERT_GE(steps_in(*seen), least);
    ASSERT_EQ(fingerprint(*seen), expected.at(steps_in(*seen)));
  }
  writing.get();
  EXPECT_EQ(fingerprint(*first), expected[1]);
}

}  // namespace
}  // namespace sheaf::storage
