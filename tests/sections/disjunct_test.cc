#include "tests/sections/fixture.h"

namespace sheaf::test {
namespace {

using ::testing::ElementsAre;

constexpr std::size_t kConnectorWords = 200;

SHEAF_IN_EVERY_SHAPE(Disjuncts);

TEST_P(Disjuncts, GetIdsInOrderOfFirstAppearanceWhateverTheBatches) {
  Engine engine = open_engine(GetParam());
  add_words(engine, kConnectorWords);
  Random random(1);
  Model model;
  for (const std::size_t size : {0, 1, 3000, 2, 40, 41, 500, 7, 9000, 1}) {
    const auto batch = random.disjuncts(size < 10 ? size : scaled(size), kConnectorWords);
    ASSERT_EQ(engine.intern_disjuncts(batch), model.intern(batch)) << size;
  }
  EXPECT_TRUE(model.matches(engine));
}

TEST_P(Disjuncts, AreFoundAndReadAfterReopening) {
  const TempDir folder;
  Random random(2);
  Model model;
  for (int run = 0; run < 2; ++run) {
    Engine engine = open_engine(GetParam(), folder / "store");
    add_words(engine, kConnectorWords);
    const auto batch = random.disjuncts(scaled(2000), kConnectorWords);
    ASSERT_EQ(engine.intern_disjuncts(batch), model.intern(batch));

    const auto asked = random.disjuncts(scaled(1000), kConnectorWords);
    auto expected = Model(model).intern(asked);
    std::vector<DisjunctId> known;
    std::vector<Disjunct> known_disjuncts;
    for (DisjunctId& id : expected) {
      if (index_of(id) >= model.disjuncts.size()) {
        id = kNoDisjunct;
      } else {
        known.push_back(id);
        known_disjuncts.push_back(model.disjuncts[index_of(id)]);
      }
    }
    EXPECT_EQ(engine.find_disjuncts(asked), expected);
    EXPECT_EQ(engine.disjuncts(known), known_disjuncts);
    engine.close();
  }
  EXPECT_TRUE(model.matches(Reader::open(folder / "store")));
}

TEST_P(Disjuncts, DifferInAnyOneOfManyConnectors) {
  Engine engine = open_engine(GetParam());
  const auto words = add_words(engine, 2);
  std::vector<Disjunct> batch(5, {std::vector(scaled(1500), Connector{words[0], Side::left})});
  batch[1].connectors.back().side = Side::right;
  batch[2].connectors.back().word = words[1];
  batch[3].connectors.pop_back();
  const auto ids = engine.intern_disjuncts(batch);
  EXPECT_THAT(
      ids, ElementsAre(DisjunctId{0}, DisjunctId{1}, DisjunctId{2}, DisjunctId{3}, DisjunctId{0}));
  EXPECT_EQ(engine.disjuncts(ids), batch);
}

// Two opaque disjuncts for which hash_disjunct in kernels/disjuncts.cl is the same in all 64 bits.
std::vector<Disjunct> colliding_disjuncts() {
  const auto mix = [](Key key) {
    key *= 0x9E3779B97F4A7C15;
    return (key ^ key >> 32) * 0xD6E8FEB86659FD93;
  };
  const auto state_after = [&](std::uint32_t cell) {
    return mix(mix(mix(3) ^ kOpaqueMark) ^ cell);
  };
  std::unordered_map<std::uint32_t, std::uint32_t> seen;
  for (std::uint32_t cell = 0;; ++cell) {
    const auto [at, added] = seen.emplace(high_of(state_after(cell)), cell);
    if (added) continue;
    return {{.hash = make_key(low_of(state_after(cell)), cell)},
            {.hash = make_key(low_of(state_after(at->second)), at->second)}};
  }
}

TEST(Disjunct, StaysApartFromOneWithTheSameHash) {
  Engine engine = Engine::in_memory();
  const auto twins = colliding_disjuncts();
  EXPECT_THAT(engine.intern_disjuncts(twins), ElementsAre(DisjunctId{0}, DisjunctId{1}));
  engine.clear_sections();
  engine.intern_disjuncts(std::span(twins).first(1));
  EXPECT_THAT(engine.find_disjuncts(twins), ElementsAre(DisjunctId{0}, kNoDisjunct));
}

TEST(Disjunct, IsRefusedWithAnUnknownWordOrBothForms) {
  Engine engine = Engine::in_memory();
  const Connector known{add_words(engine, 1)[0], Side::left};
  const auto refuses = [&](std::string_view cause, const Disjunct& bad) {
    return throws(ErrorCode::invalid_argument, cause, [&] {
      engine.intern_disjuncts(std::vector<Disjunct>{{{known}}, bad});
    });
  };
  EXPECT_TRUE(refuses("no word with id 1", {{{WordId{1}, Side::left}}}));
  EXPECT_TRUE(refuses("connectors and a hash", {{known}, 7}));
  EXPECT_EQ(engine.info().disjuncts, 0);
}

}  // namespace
}  // namespace sheaf::test
