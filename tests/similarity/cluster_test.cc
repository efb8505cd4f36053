#include <cmath>
#include <set>

#include "tests/similarity/model.h"

namespace sheaf::test {
namespace {

using ::testing::ElementsAre;
using ::testing::IsEmpty;
using ::testing::UnorderedElementsAre;
using Members = std::vector<std::string>;

SHEAF_IN_EVERY_SHAPE(Cluster);

std::map<std::string, Members> members_by_name(const View& store) {
  const std::vector<Word> words = store.words();
  std::map<std::string, Members> classes;
  for (const auto& [word, word_class, weight, is_sense] : store.memberships()) {
    classes[words[index_of(word_class)].text].push_back(words[index_of(word)].text);
  }
  return classes;
}

std::vector<Members> groups_of(const View& store) {
  std::vector<Members> groups;
  for (const auto& [name, members] : members_by_name(store)) groups.push_back(members);
  return groups;
}

double cosine(const Vector& a, const Vector& b) {
  return dot(a, b) / std::sqrt(dot(a, a) * dot(b, b));
}

std::map<std::uint32_t, double> section_sums(const View& store) {
  std::map<std::uint32_t, double> sums;
  store.scan_sections([&](auto sections) {
    for (const Section& section : sections) sums[index_of(section.word)] += section.count;
  });
  return sums;
}

void expect_each_word_nearest_its_centroid(const View& store, const VectorModel& model) {
  const auto counts = section_sums(store);
  std::map<WordId, Vector> centroids;
  for (const auto& [word, word_class, weight, is_sense] : store.memberships()) {
    const Vector& vector = model.vectors().at(index_of(word));
    const double scale = std::sqrt(counts.at(index_of(word)) / dot(vector, vector));
    for (const auto& [feature, value] : vector) centroids[word_class][feature] += value * scale;
  }
  for (const auto& [word, word_class, weight, is_sense] : store.memberships()) {
    const Vector& vector = model.vectors().at(index_of(word));
    const double own = cosine(vector, centroids[word_class]);
    for (const auto& [other, centroid] : centroids) ASSERT_GT(own, cosine(vector, centroid) - 1e-4);
  }
}

TEST_P(Cluster, EndsWithEachWordNearestItsOwnCentroid) {
  Engine engine = open_engine(GetParam());
  Random random(1);
  add_random_sections(engine, random, simulated_device() ? 8 : 90, scaled(900) % 2000);
  const std::uint8_t kinds = simulated_device() ? 1 : 6;
  for (std::uint8_t kind = 0; kind < kinds; ++kind) {
    const ClusterOptions options{.vectors = {Features(kind % 2), Weighting(kind / 2), 3},
                                 .classes = 2U + 4 * kind,
                                 .seed = kind};
    const VectorModel model(engine, options.vectors);
    const ClusterReport report = engine.cluster(options);
    EXPECT_EQ(report.words, model.vectors().size());
    EXPECT_EQ(report.classes, options.classes);
    EXPECT_EQ(engine.info().classes, options.classes);
    expect_each_word_nearest_its_centroid(engine, model);
  }
}

TEST_P(Cluster, ByThresholdEqualsTheModel) {
  if (simulated_device()) GTEST_SKIP() << "it runs the kernels of `similar`";
  Engine engine = open_engine(GetParam());
  Random random(2);
  add_random_sections(engine, random, 120, 900);
  auto counts = section_sums(engine);
  const VectorModel model(engine, kPlain);
  std::vector<std::uint32_t> turns;
  for (const auto& [word, vector] : model.vectors()) turns.push_back(word);
  std::ranges::stable_sort(turns, std::greater(), [&](auto word) { return counts[word]; });

  std::vector<std::set<std::uint32_t>> groups;
  for (const std::uint32_t word : turns) {
    double best = 0.55;
    std::size_t chosen = groups.size();
    for (std::size_t i = 0; i < groups.size(); ++i) {
      double worst = 1;
      for (const std::uint32_t member : groups[i]) {
        worst = std::min(worst, cosine(model.vectors().at(word), model.vectors().at(member)));
      }
      if (worst > best) std::tie(best, chosen) = std::pair(worst, i);
    }
    groups.resize(std::max(groups.size(), chosen + 1));
    groups[chosen].insert(word);
  }
  std::vector<Members> expected;
  for (const auto& group : groups) {
    if (group.size() < 2) continue;
    expected.emplace_back();
    for (const std::uint32_t word : group) expected.back().push_back("w" + std::to_string(word));
  }

  ASSERT_GT(expected.size(), 5);
  engine.cluster({.vectors = kPlain, .threshold = 0.55});
  EXPECT_THAT(groups_of(engine), ::testing::UnorderedElementsAreArray(expected));
}

TEST(Classes, DependOnTheSeedAloneNotOnTheShapeOrOnReopening) {
  if (simulated_device()) GTEST_SKIP() << "too large";
  const TempDir folder;
  Engine first = open_engine(kShapes[0], folder / "store");
  Random random(3);
  add_random_sections(first, random, 150, 1200);
  ClusterOptions options{.vectors = {.min_count = 2}, .classes = 9, .seed = 2};
  first.cluster(options);
  const auto other = first.memberships();
  options.seed = 1;
  first.cluster(options);
  const auto expected = first.memberships();
  const auto vocabulary = first.words();
  EXPECT_NE(expected, other);
  first.close();

  for (const Shape& shape : kShapes) {
    Engine engine = open_engine(shape, folder / "store");
    EXPECT_EQ(engine.memberships(), expected);
    engine.cluster(options);
    EXPECT_EQ(engine.memberships(), expected) << shape.name;
    EXPECT_EQ(engine.words(), vocabulary);
  }
}

TEST(Classes, FindPlantedGroupsWhateverTheSeed) {
  Engine engine = Engine::in_memory();
  add_vectors(engine, {"the", "a", "cat", "dog", "sat", "ran"},
              {{900, 800, 10, 0, 0, 1},
               {500, 700, 0, 20, 1, 0},
               {1, 0, 9, 7, 0, 0},
               {0, 1, 6, 8, 0, 1},
               {0, 0, 1, 0, 5, 4},
               {0, 0, 0, 0, 3, 4}});
  for (std::uint64_t seed = 0; seed < scaled(20); ++seed) {
    engine.cluster({.vectors = kPlain, .classes = 3, .seed = seed});
    EXPECT_THAT(groups_of(engine),
                ElementsAre(Members{"the", "a"}, Members{"cat", "dog"}, Members{"sat", "ran"}));
  }
}

TEST(Classes, AreAsManyAsAskedForUpToTheDifferentVectors) {
  Engine engine = Engine::in_memory();
  add_vectors(engine, {"a", "twin", "twice", "thrice", "b", "c"},
              {{1, 2, 0}, {1, 2, 0}, {2, 4, 0}, {3, 6, 0}, {5, 0, 0}, {0, 0, 1}});
  for (std::uint32_t classes = 1; classes < 8; ++classes) {
    EXPECT_EQ(engine.cluster({.vectors = kPlain, .classes = classes}).classes,
              std::min(classes, 5U));
    EXPECT_EQ(engine.memberships()[0].word_class, engine.memberships()[1].word_class);
  }
  EXPECT_EQ(engine.cluster({.vectors = {.min_count = 100}}).classes, 0);
  EXPECT_THAT(engine.memberships(), IsEmpty());
}

TEST(Classes, NeedNoFeatureThatWordsShare) {
  Engine engine = Engine::in_memory();
  add_vectors(engine, {"a", "b", "c"}, {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}});
  EXPECT_EQ(engine.cluster({.vectors = kPlain, .classes = 2}).classes, 2);
  EXPECT_EQ(engine.cluster({.vectors = kPlain, .threshold = -1}).classes, 0);
}

TEST(Classes, ByThresholdDoNotChain) {
  Engine engine = Engine::in_memory();
  // Neighbours have a cosine of 0.5, and the rest of 0.
  add_vectors(engine, {"a", "b", "c", "d", "e"},
              {{1, 1, 0, 0, 0, 0},
               {0, 1, 1, 0, 0, 0},
               {0, 0, 1, 1, 0, 0},
               {0, 0, 0, 1, 1, 0},
               {0, 0, 0, 0, 1, 1}});
  engine.cluster({.vectors = kPlain, .threshold = 0.4});
  EXPECT_THAT(groups_of(engine), UnorderedElementsAre(Members{"a", "b"}, Members{"c", "d"}));
  EXPECT_EQ(engine.cluster({.vectors = kPlain, .threshold = 0.5}).classes, 0);
}

TEST(Classes, TakeNoNameThatAnEarlierRoundHasUsed) {
  Engine engine = Engine::in_memory();
  add_vectors(engine, {"a", "b", "c"}, {{9, 1, 0}, {0, 5, 1}, {0, 0, 1}});
  const auto names_after_clustering = [&](std::uint32_t classes) {
    engine.cluster({.vectors = kPlain, .classes = classes});
    Members names;
    for (const auto& [name, members] : members_by_name(engine)) names.push_back(name);
    return names;
  };
  const WordId counted = engine.intern_classes(Members{"2"})[0];
  engine.add_pairs(std::vector<Pair>{{WordId{0}, counted, 1}});
  EXPECT_THAT(names_after_clustering(3), ElementsAre("1", "3", "4"));
  engine.substitute();
  EXPECT_THAT(names_after_clustering(2), ElementsAre("5", "6"));
  engine.substitute();
  EXPECT_THAT(names_after_clustering(1), ElementsAre("7"));
}

TEST(Classes, StayAsTheyWereWhenClusteringFailsOrIsCancelled) {
  bool cancels = false;
  Engine engine = open_engine(kShapes[0], {}, {.progress = [&](auto&) { return !cancels; }});
  EXPECT_TRUE(throws(ErrorCode::not_ready, "count_sections_in_files()", [&] { engine.cluster(); }));
  add_vectors(engine, {"a", "b", "c"}, {{9, 1, 0}, {0, 5, 1}, {0, 0, 1}});
  engine.cluster({.vectors = kPlain, .classes = 1});
  cancels = true;
  EXPECT_TRUE(throws(ErrorCode::cancelled, "", [&] { engine.cluster({kPlain, 2}); }));
  EXPECT_TRUE(throws(ErrorCode::invalid_argument, "0 classes", [&] {
    engine.cluster({kPlain, 0});
  }));
  EXPECT_TRUE(throws(ErrorCode::invalid_argument, "threshold", [&] {
    engine.cluster({kPlain, 2, NAN});
  }));
  EXPECT_THAT(groups_of(engine), ElementsAre(Members{"a", "b", "c"}));
}

TEST(Memberships, AreCheckedOrderedAndReplacedAsAWhole) {
  Engine engine = Engine::in_memory();
  const auto w = add_words(engine, 2);
  const auto c = engine.intern_classes(Members{"noun", "verb"});
  using Given = std::vector<Membership>;
  engine.set_memberships(Given{{w[1], c[0], 1}, {w[0], c[1], 0.5}, {w[0], c[0], 2}});
  const auto refuses = [&](std::string_view part, const Given& given) {
    return throws(ErrorCode::invalid_argument, part, [&] { engine.set_memberships(given); });
  };
  EXPECT_TRUE(refuses("99", {{WordId{99}, c[0]}}));
  EXPECT_TRUE(refuses("'w1' is a word", {{w[0], w[1]}}));
  EXPECT_TRUE(refuses("weight", {{w[0], c[0], 0}}));
  EXPECT_TRUE(refuses("weight", {{w[0], c[0], NAN}}));
  EXPECT_TRUE(refuses("twice", {{w[0], c[0], 1}, {w[0], c[0], 2}}));
  EXPECT_EQ(engine.memberships(), (Given{{w[0], c[0], 2}, {w[0], c[1], 0.5}, {w[1], c[0], 1}}));
  engine.set_memberships({});
  EXPECT_EQ(engine.info().classes, 0);
}

}  // namespace
}  // namespace sheaf::test
