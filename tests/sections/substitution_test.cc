#include "tests/sections/fixture.h"
#include "tests/support/pair_model.h"

namespace sheaf::test {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

TEST(Substitute, GivesTheFiguresOfTheLegacySelfTest) {
  Engine engine = Engine::in_memory();
  engine.set_rules({.unordered = true});
  const auto w = add_words(engine, 5);
  const WordId c = add_classes(engine, 1)[0];
  engine.count({w, std::vector<std::uint32_t>{3, 2}});
  engine.set_memberships(std::vector<Membership>{{w[0], c}, {w[1], c}});

  EXPECT_EQ(figures_of(engine.substitute()),
            figures_of({.words = 2, .pairs = {2, 1, 1}, .eliminated_count = 1}));
  EXPECT_EQ(engine.get_pairs(std::vector<PairKey>{{c, w[2]}})[0].count, 2);
  EXPECT_EQ(engine.words()[index_of(c)].count, 2);
  EXPECT_EQ(engine.info().observations, 3);
  EXPECT_EQ(engine.info().substitutions, 1);
  EXPECT_EQ(engine.memberships().size(), 2);
}

TEST(Substitute, NeedsClasses) {
  Engine engine = Engine::in_memory();
  add_words(engine, 2);
  EXPECT_TRUE(throws(ErrorCode::not_ready, "cluster()", [&] { engine.substitute(); }));
  EXPECT_EQ(engine.info().substitutions, 0);
}

TEST(Substitute, KeepsOpaqueDisjunctsAndSaysSo) {
  std::vector<std::string> notices;
  Engine engine =
      open_engine(kShapes[0], {}, {.notice = [&](std::string_view n) { notices.emplace_back(n); }});
  const auto w = add_words(engine, 2);
  const WordId c = add_classes(engine, 1)[0];
  // Its cells would read as connectors of both words.
  const std::vector<Disjunct> opaque{{.hash = make_key(2, 1)}};
  const DisjunctId id = engine.intern_disjuncts(opaque)[0];
  engine.add_sections(std::vector<Section>{{w[0], id, 2}, {w[1], id, 3}});
  engine.set_memberships(std::vector<Membership>{{w[0], c}, {w[1], c}});
  engine.substitute();

  const std::vector<SectionKey> merged{{c, engine.find_disjuncts(opaque)[0]}};
  EXPECT_THAT(engine.get_sections(merged), ElementsAre(5));
  EXPECT_THAT(notices, ElementsAre(HasSubstr("kept 1 as they were")));
}

TEST(Substitute, MovesEachIdOneStepAndComposesTheMap) {
  Engine engine = Engine::in_memory();
  const auto w = add_words(engine, 3);
  const auto c = add_classes(engine, 3);
  engine.add_word_counts(w, std::vector<double>{1, 2, 4});
  engine.set_memberships(std::vector<Membership>{{w[0], c[0]}, {w[1], c[1]}, {c[1], c[2]}});
  engine.substitute();
  EXPECT_THAT(engine.substitution_map(), ElementsAre(c[0], c[1], w[2], c[0], c[2], c[2]));

  // Two classes change places, and a word that is gone already is given another class.
  engine.set_memberships(std::vector<Membership>{{c[0], c[1]}, {c[1], c[0]}, {w[0], c[2]}});
  engine.substitute();
  EXPECT_THAT(engine.substitution_map(), ElementsAre(c[1], c[0], w[2], c[1], c[2], c[2]));
  const auto classes = engine.words(c);
  EXPECT_EQ(std::tuple(classes[0].count, classes[1].count, classes[2].count), std::tuple(2, 1, 0));
}

// Random rows whose counts fill all their bits, so that the order of adding them would show.
void fill(Engine& engine, Model& model, Random& random, std::size_t words, bool unordered) {
  const auto any_word = [&] { return WordId{random.below(words)}; };
  const auto any_count = [&] { return (1 + random.below(1000)) / 7.0; };
  const auto disjuncts = random.disjuncts(scaled(3000), words);
  const auto ids = engine.intern_disjuncts(disjuncts);
  model.intern(disjuncts);
  std::vector<Pair> pairs;
  std::vector<Section> sections;
  for (const DisjunctId id : ids) {
    const Pair pair{any_word(), any_word(), any_count()};
    if (!unordered || pair.left != pair.right) pairs.push_back(pair);
    sections.push_back({any_word(), id, any_count()});
    const double count = any_count();
    engine.add_word_counts({&pair.left, 1}, {&count, 1});
    model.word_counts[index_of(pair.left)] += count;
  }
  engine.add_pairs(pairs);
  model.add_pairs(pairs, unordered);
  engine.add_sections(sections);
  model.add_sections(sections);
}

void expect_fresh_mi(const Engine& engine, bool unordered) {
  PairModel fresh{.unordered = unordered};
  std::vector<Pair> pairs;
  engine.scan_pairs([&](auto some) { pairs.insert(pairs.end(), some.begin(), some.end()); });
  for (const Pair& pair : pairs) fresh.add(pair.left, pair.right, pair.count);
  fresh.compute_mi(MiPass::all);
  for (const Pair& pair : pairs) ASSERT_NEAR(pair.mi, fresh.get(pair.left, pair.right).mi, 1e-10);
  EXPECT_FALSE(engine.info().mi_stale);
}

SHEAF_IN_EVERY_SHAPE(Substitution);

TEST_P(Substitution, RoundsEachSumOnceAndReportsAsTheModelDoes) {
  constexpr std::size_t kWords = 150;
  for (const bool unordered : {false, true}) {
    Engine engine = open_engine(GetParam());
    engine.set_rules({.unordered = unordered});
    add_words(engine, kWords);
    const auto classes = add_classes(engine, 5);
    Random random(unordered);
    Model model;
    fill(engine, model, random, kWords, unordered);

    // At first hardly any rows meet, and in the end most do.
    for (const std::size_t members : {std::size_t{6}, kWords, kWords + classes.size()}) {
      const auto memberships = random.memberships(members, classes);
      engine.set_memberships(memberships);
      const Info before = engine.info();
      const SubstitutionReport report = engine.substitute();
      EXPECT_EQ(figures_of(report), figures_of(model.substitute(memberships, unordered)));
      ASSERT_TRUE(model.matches(engine)) << members;
      EXPECT_DOUBLE_EQ(engine.info().observations + report.eliminated_count, before.observations);
      EXPECT_DOUBLE_EQ(engine.info().section_total, before.section_total);
      expect_fresh_mi(engine, unordered);
    }
  }
}

}  // namespace
}  // namespace sheaf::test
