// What `automatic` means in each kind of store, and what `learn` does with it.

#include "tests/adjacent/fixture.h"

namespace sheaf::test {
namespace {

class Automatic : public ::testing::Test {
 protected:
  static std::vector<Section> sections_in(const View& view) {
    std::vector<Section> sections;
    view.scan_sections([&](auto some) { std::ranges::copy(some, std::back_inserter(sections)); });
    return sections;
  }

  // The sections that one method makes of both books.
  std::vector<Section> sections_by(ParseMethod method) const {
    Engine engine = Engine::in_memory();
    engine.count_files({book, sequel}, {.text = {.rules = {.adjacent = true}}});
    engine.count_sections_in_files({book, sequel}, {.parse = {method}});
    return sections_in(engine);
  }

  TempDir dir;
  const std::filesystem::path book = dir.write("book", grammar_lines(1, 150));
  const std::filesystem::path sequel = dir.write("sequel", grammar_lines(2, 150));
  const LearnOptions five_classes{.cluster = {.classes = 5}};
};

TEST_F(Automatic, LearningInANewStoreIsProjectiveAndByExchangeAndARerunChangesNothing) {
  Engine engine = Engine::open(dir / "store");
  EXPECT_TRUE(engine.learn({book, sequel}, five_classes).clustered.likelihood);
  EXPECT_EQ(engine.info().rules.adjacent, true);
  EXPECT_TRUE(sections_in(engine) == sections_by(ParseMethod::projective));
  EXPECT_FALSE(sections_in(engine) == sections_by(ParseMethod::planar));

  for (const std::uint32_t rounds : {1, 2}) {
    const LearnOptions options{.cluster = {.classes = 5}, .rounds = rounds};
    EXPECT_EQ(engine.learn({book, sequel}, options).clustered.likelihood.has_value(), rounds == 1);
    const std::uint64_t generation = engine.checkpoint();
    engine.close();
    engine = Engine::open(dir / "store");
    engine.learn({book, sequel}, options);
    EXPECT_EQ(engine.checkpoint(), generation);
  }
}

TEST_F(Automatic, AStoreThatHasCountedWithoutAdjacentPairsLearnsByPlanarAndKMeans) {
  Engine engine = Engine::in_memory();
  engine.count_files({book});
  for (const LearnOptions& needs_them : {LearnOptions{.parse = {ParseMethod::projective}},
                                         {.cluster = {.method = ClusterMethod::exchange}}}) {
    EXPECT_TRUE(throws(ErrorCode::not_ready, "needs adjacent pairs", [&] {
      engine.learn({book, sequel}, needs_them);
    }));
    EXPECT_EQ(engine.inputs().size(), 1);
  }
  EXPECT_FALSE(engine.learn({book, sequel}, five_classes).clustered.likelihood);
  EXPECT_EQ(engine.info().rules.adjacent, false);
  EXPECT_TRUE(sections_in(engine) == sections_by(ParseMethod::planar));
  EXPECT_TRUE(engine.parse(Text{{WordId{0}, WordId{1}}, {2}}).heads.empty());
}

TEST_F(Automatic, SectionsThatAreThereKeepTheirMethod) {
  Engine engine = Engine::in_memory();
  engine.count_files({book, sequel}, {.text = {.rules = {.adjacent = true}}});
  engine.count_sections_in_files({book}, {.parse = {ParseMethod::pmfg}});
  engine.learn({book, sequel}, five_classes);
  EXPECT_TRUE(sections_in(engine) == sections_by(ParseMethod::pmfg));

  // Of four words, pmfg links each to all the others.
  engine.count_sections(Text{engine.intern_words({{"p", "q", "r", "s"}}), {4}});
  EXPECT_EQ(engine.disjuncts({{sections_in(engine).back().disjunct}})[0].connectors.size(), 3);

  engine.count_sections_in_files({book, sequel}, {.replace = true});
  EXPECT_TRUE(sections_in(engine) == sections_by(ParseMethod::projective));
}

TEST_F(Automatic, AnOptionOfTheVectorsAsksForVectors) {
  Engine engine = Engine::in_memory();
  engine.learn({book}, five_classes);
  const std::vector<Membership> before = engine.memberships();
  const std::array of_vectors{ClusterOptions{.vectors = {.over = Features::disjuncts}},
                              ClusterOptions{.vectors = {.weighting = Weighting::ppmi}},
                              ClusterOptions{.vectors = {.min_count = 1}},
                              ClusterOptions{.threshold = 0.5}};
  for (ClusterOptions options : of_vectors) {
    options.method = ClusterMethod::exchange;
    EXPECT_TRUE(
        throws(ErrorCode::invalid_argument, "no vectors", [&] { engine.cluster(options); }));
  }
  EXPECT_TRUE(engine.memberships() == before);
  for (const ClusterOptions& options : of_vectors) EXPECT_FALSE(engine.cluster(options).likelihood);
  EXPECT_FALSE(engine.cluster({.method = ClusterMethod::kmeans}).likelihood);
}

}  // namespace
}  // namespace sheaf::test
