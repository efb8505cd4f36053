#include <cmath>

#include "tests/similarity/model.h"

namespace sheaf::test {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

SHEAF_IN_EVERY_SHAPE(Similar);

void expect_as_model(const Engine& engine, SimilarOptions options) {
  const VectorModel model(engine, options.vectors);
  const Scores scores = model.scores(options.measure);
  ASSERT_FALSE(scores.empty());
  const auto [pair, threshold] = *std::next(scores.begin(), scores.size() / 2);
  const Wanted all[] = {{.top = 2},
                        {.threshold = threshold},
                        {.top = 5, .threshold = threshold},
                        {.top = UINT32_MAX},
                        {.top = 3, .only = pair.first},
                        {.threshold = -HUGE_VAL, .only = pair.first}};
  for (const Wanted& wanted : std::span(all).first(simulated_device() ? 2 : std::size(all))) {
    options.top = wanted.top;
    options.threshold = wanted.threshold;
    options.word = wanted.only ? WordId{*wanted.only} : kNoWord;
    expect_best(results_of(engine.similar(options)), scores, wanted);
  }
}

TEST_P(Similar, EqualsTheModelForEveryKindOfVectorAndMeasure) {
  Engine engine = open_engine(GetParam());
  Random random(1);
  add_random_sections(engine, random, simulated_device() ? 8 : 70, scaled(600) % 2000);
  for (std::uint8_t kind = 0; kind < 18; kind += simulated_device() ? 17 : 1) {
    SCOPED_TRACE(int{kind});
    const VectorOptions vectors{Features(kind % 2), Weighting(kind / 2 % 3), random.below(8) * 1.0,
                                random.below(3) * 1.1};
    expect_as_model(engine, {vectors, Measure(kind / 6)});
  }
}

TEST(SimilarWords, AreTheSameBitsInEveryShapeAndAfterReopening) {
  if (simulated_device()) GTEST_SKIP() << "the other tests reach the same kernels";
  const TempDir folder;
  Engine first = open_engine(kShapes[0], folder / "store");
  Random random(2);
  add_random_sections(first, random, 150, 1200);
  first.add_sections(std::vector<Section>{{WordId{0}, DisjunctId{0}, 0.1}});
  const SimilarOptions options{.vectors = {.min_count = 2}, .top = 4};
  const auto expected = results_of(first.similar(options));
  ASSERT_GT(expected.size(), 400);
  auto of_first_word = expected;
  std::erase_if(of_first_word, [](const Result& result) { return result.a != 0; });
  ASSERT_EQ(of_first_word.size(), 4);
  first.close();
  for (const Shape& shape : kShapes) {
    const Engine engine = open_engine(shape, folder / "store");
    SimilarOptions one = options;
    one.word = WordId{0};
    const auto without_holders = results_of(engine.similar(one));
    EXPECT_EQ(without_holders, of_first_word);
    EXPECT_EQ(results_of(engine.similar(one)), without_holders);
    EXPECT_EQ(results_of(engine.similar(options)), expected);
  }
}

// More words than one work-group's tile, more holders and more features than its work-items.
TEST(SimilarWords, SpanTilesAndStrips) {
  if (simulated_device()) GTEST_SKIP() << "too large";
  std::vector<std::vector<Result>> answers;
  for (const bool wide : {false, true}) {
    Engine engine = open_engine({"", wide, 32 << 20});
    Random random(3);
    add_random_sections(engine, random, 2500, 12000);
    const VectorModel model(engine, kPlain);
    ASSERT_GT(model.vectors().size(), 2048);
    answers.push_back(results_of(engine.similar({.vectors = kPlain, .top = 3})));
    answers.push_back(results_of(engine.similar({.vectors = kPlain, .threshold = 0.8})));

    for (const auto& [a, mine] : {*model.vectors().begin(), *model.vectors().rbegin()}) {
      Scores scores;
      for (const auto& [b, theirs] : model.vectors()) {
        const double cosine = dot(mine, theirs) / std::sqrt(dot(mine, mine) * dot(theirs, theirs));
        if (a != b && cosine > 0) scores[{a, b}] = cosine;
      }
      const auto found = engine.similar({.vectors = kPlain, .word = WordId{a}, .threshold = 0});
      expect_best(results_of(found), scores, {.threshold = 0, .only = a});
    }
  }
  EXPECT_EQ(answers[0], answers[2]);
  EXPECT_EQ(answers[1], answers[3]);
}

TEST(SimilarWords, TiesGoToTheLowerIdAndTheThresholdIsStrict) {
  Engine engine = Engine::in_memory();
  add_vectors(engine, {"a", "b", "c", "d", "apart"},
              {{3, 4, 0}, {3, 4, 0}, {3, 4, 0}, {5, 0, 0}, {0, 0, 1}});
  EXPECT_THAT(results_of(engine.similar({.vectors = kPlain, .top = 1})),
              ElementsAre(Result{0, 1, 1}, Result{1, 0, 1}, Result{2, 0, 1}, Result{3, 0, 0.6}));
  EXPECT_THAT(results_of(engine.similar({.vectors = kPlain, .threshold = 0.6})),
              ElementsAre(Result{0, 1, 1}, Result{0, 2, 1}, Result{1, 2, 1}));
  EXPECT_THAT(engine.similar({.vectors = kPlain, .threshold = 1}), IsEmpty());
  EXPECT_EQ(engine.similar({.vectors = kPlain, .threshold = -1}).size(), 6);
}

TEST(SimilarWords, AThresholdThatPassesTooManyPairsIsRefusedWithTheirNumber) {
  if (simulated_device()) GTEST_SKIP() << "ten million pairs are too many for a simulated device";
  Engine engine = Engine::in_memory();
  std::vector<std::string> names;
  while (names.size() < 4500) names.push_back("word" + std::to_string(names.size()));
  add_vectors(engine, names, std::vector(names.size(), std::vector{1.0}));
  EXPECT_TRUE(throws(ErrorCode::out_of_memory, "10122750 pairs score above the threshold",
                     [&] { engine.similar({.vectors = kPlain, .threshold = 0.1}); }));
}

TEST(SimilarWords, FollowChangesOfTheSections) {
  Engine engine = Engine::in_memory();
  const auto words = add_vectors(engine, {"a", "b"}, {{3, 4}, {5, 0}});
  const SimilarOptions options{.vectors = kPlain, .word = words[0], .top = 1};
  EXPECT_THAT(results_of(engine.similar(options)), ElementsAre(Result{0, 1, 0.6}));
  engine.set_sections(std::vector<Section>{{words[0], DisjunctId{1}, 0}});
  EXPECT_THAT(results_of(engine.similar(options)), ElementsAre(Result{0, 1, 1}));
  engine.clear_sections();
  EXPECT_TRUE(
      throws(ErrorCode::not_ready, "count_sections_in_files()", [&] { engine.similar(options); }));
}

TEST(SimilarWords, SayWhatTheyLeaveOut) {
  std::vector<std::string> notices;
  Engine engine =
      open_engine(kShapes[0], {}, {.notice = [&](auto line) { notices.emplace_back(line); }});
  const auto words = add_words(engine, 3);
  const auto opaque = engine.intern_disjuncts(std::vector<Disjunct>{{.hash = 7}})[0];
  engine.add_sections(
      std::vector<Section>{{words[0], opaque, 30}, {words[1], opaque, 20}, {words[2], opaque, 19}});

  EXPECT_THAT(engine.similar({.top = 1}), IsEmpty());
  EXPECT_THAT(std::exchange(notices, {}),
              ElementsAre(HasSubstr("skipped 3 sections"), HasSubstr("no word")));
  EXPECT_EQ(engine.similar({.vectors = {Features::disjuncts}, .top = 1}).size(), 2);
  EXPECT_THAT(engine.similar({.vectors = {Features::disjuncts}, .word = words[2], .top = 1}),
              IsEmpty());
  EXPECT_THAT(notices, ElementsAre(HasSubstr("'w2' is not compared")));
}

TEST(SimilarWords, RefuseWrongRequests) {
  Engine engine = Engine::in_memory();
  add_vectors(engine, {"a", "b"}, {{3, 4}, {5, 0}});
  const auto refuses = [&](std::string_view part, const SimilarOptions& options) {
    return throws(ErrorCode::invalid_argument, part, [&] { engine.similar(options); });
  };
  EXPECT_TRUE(refuses("threshold", {.threshold = NAN}));
  EXPECT_TRUE(refuses("least count", {.vectors = {.min_count = NAN}, .top = 1}));
  EXPECT_TRUE(refuses("99", {.word = WordId{99}, .top = 1}));
  EXPECT_TRUE(refuses("measure", {.measure = Measure{3}, .top = 1}));
  EXPECT_TRUE(refuses("weighting", {.vectors = {.weighting = Weighting{3}}, .top = 1}));
}

TEST(SimilarWords, SayHowMuchMemoryIsEnough) {
  if (simulated_device()) GTEST_SKIP() << "too large";
  const TempDir folder;
  Engine small = open_engine({"", false, kTinyBudget}, folder / "store");
  Random random(4);
  add_random_sections(small, random, 300, 20000);
  small.checkpoint();
  const SimilarOptions options{{.weighting = Weighting::ppmi}, Measure::mi, kNoWord, 2};
  std::string message;
  try {
    small.similar(options);
  } catch (const Error& error) {
    message = error.what();
  }
  small.close();

  EXPECT_THAT(message, HasSubstr("trim_sections()"));
  const std::size_t figure = message.find("up to ") + 6;
  ASSERT_THAT(message.substr(figure, 8), HasSubstr("MiB"));
  const auto enough = static_cast<std::size_t>(std::stod(message.substr(figure)) * (1 << 20));
  EXPECT_EQ(open_engine({"", false, enough}, folder / "store").similar(options).size(), 600);
}

}  // namespace
}  // namespace sheaf::test
