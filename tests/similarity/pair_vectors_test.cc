// Sparse and dense vectors over pairs.

#include <cmath>
#include <numeric>

#include "engine/stages/dense_vectors/eigenvectors.h"
#include "tests/similarity/model.h"

namespace sheaf::test {
namespace {

using ::testing::Each;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

SHEAF_IN_EVERY_SHAPE(OverPairs);

// Each sentence keeps mostly to one of eight topics, so that a few singular values stand out.
void count_topics(Engine& engine, Random& random, std::size_t words, std::size_t sentences) {
  add_words(engine, words);
  std::vector<WordId> tokens;
  std::vector<std::uint32_t> lengths;
  while (lengths.size() < sentences) {
    const std::uint32_t topic = random.below(8);
    for (std::uint32_t i = lengths.emplace_back(2 + random.below(6)); i > 0; --i) {
      const std::uint32_t rank = random.below(random.below(words / 8) + 1);
      tokens.push_back(random.below(4) == 0 ? random.word(words) : WordId{8 * rank + topic});
    }
  }
  engine.count({tokens, lengths});
}

// A full decomposition of the PPMI matrix.
struct ExactVectors {
  ExactVectors(const View& store, std::size_t dimensions, double least) {
    const std::vector<Word> words = store.words();
    std::map<std::uint32_t, Vector> counts = both_orders_of(store);
    const auto is_rare = [&](const auto& entry) { return words[entry.first].count < least; };
    std::erase_if(counts, is_rare);
    for (auto& [word, vector] : counts) std::erase_if(vector, is_rare);
    weigh(counts, Weighting::ppmi);

    const std::size_t size = counts.size();
    std::vector<double> matrix;
    for (auto& [word, vector] : counts) {
      for (const auto& other : counts) matrix.push_back(vector[other.first]);
    }
    const Eigenvectors found = eigenvectors_of(matrix, size);
    std::vector<std::size_t> order(size);
    std::iota(order.begin(), order.end(), 0);
    std::ranges::sort(order, std::greater{}, [&](auto i) { return std::abs(found.values[i]); });
    order.resize(dimensions);
    for (const std::size_t column : order) {
      values.push_back(std::abs(found.values[column]));
      for (std::size_t row = 0; const auto& entry : counts) {
        rows[WordId{entry.first}][column] = found.vectors[row++ * size + column];
      }
    }
  }

  double cosine(WordId a, WordId b) const {
    const Vector &x = rows.at(a), &y = rows.at(b);
    return dot(x, y) / std::sqrt(dot(x, x) * dot(y, y));
  }

  std::vector<double> values;
  std::map<WordId, Vector> rows;
};

// Singular vectors have no sign, so they are compared by the cosines that they give.
void expect_as_exact(const DenseVectors& vectors, const ExactVectors& exact, double tolerance) {
  ASSERT_EQ(vectors.singular_values.size(), exact.values.size());
  for (std::size_t i = 0; i < exact.values.size(); ++i) {
    EXPECT_NEAR(vectors.singular_values[i] / exact.values[i], 1, tolerance) << i;
  }
  ASSERT_EQ(vectors.words.size(), exact.rows.size());
  double worst = 0;
  for (std::size_t a = 0; a < vectors.words.size(); ++a) {
    for (std::size_t b = 0; b <= a; ++b) {
      const auto x = vectors.row(a), y = vectors.row(b);
      const double cosine = std::inner_product(x.begin(), x.end(), y.begin(), 0.0);
      worst = std::max(worst, std::abs(cosine - exact.cosine(vectors.words[a], vectors.words[b])));
    }
  }
  EXPECT_LT(worst, 100 * tolerance);
}

TEST_P(OverPairs, SimilarityEqualsTheModel) {
  for (std::uint8_t kind = 0; kind < 6; kind += simulated_device() ? 6 : 1) {
    SCOPED_TRACE(int{kind});
    Engine engine = open_engine(GetParam());
    engine.set_rules({.unordered = kind % 2 == 1});
    Random random(kind);
    count_topics(engine, random, simulated_device() ? 8 : 40, scaled(100) % 300);
    const SimilarOptions all{
        .vectors = {Features::pairs, Weighting(2 - kind / 2), simulated_device() ? 1.0 : 4.0},
        .measure = Measure(kind % 3),
        .top = 3};
    const auto results = results_of(engine.similar(all));
    ASSERT_THAT(results, ::testing::Not(IsEmpty()));
    expect_best(results, VectorModel(engine, all.vectors).scores(all.measure), {.top = 3});

    SimilarOptions one = all;
    one.word = WordId{results.back().a};
    auto own = results;
    std::erase_if(own, [&](const Result& result) { return result.a != index_of(one.word); });
    EXPECT_EQ(results_of(engine.similar(one)), own);
  }
}

TEST(SimilarOverPairs, IsTheDefaultUntilThereAreSections) {
  Engine engine = Engine::in_memory();
  Random random(1);
  count_topics(engine, random, 40, 400);
  const auto over_pairs = results_of(engine.similar({{Features::pairs, Weighting::ppmi}}));
  EXPECT_EQ(results_of(engine.similar({})), over_pairs);
  EXPECT_TRUE(throws(ErrorCode::not_ready, "no sections",
                     [&] { engine.similar({{Features::connectors}}); }));
  EXPECT_TRUE(throws(ErrorCode::not_ready, "no sections", [&] { engine.cluster(); }));
  EXPECT_EQ(engine.cluster({.vectors = {Features::pairs}, .classes = 3}).classes, 3);

  add_random_sections(engine, random, 40, 600);
  EXPECT_EQ(results_of(engine.similar({})),
            results_of(engine.similar({{Features::connectors, Weighting::sqrt}})));
  EXPECT_EQ(results_of(engine.similar({{Features::pairs}})), over_pairs);
}

TEST(SimilarOverPairs, ChoosesWordsByTheirCountsOrElseTheirSums) {
  Engine engine = Engine::in_memory();
  const auto w = add_words(engine, 3);
  engine.add_pairs(std::vector<Pair>{{w[0], w[2], 15}, {w[2], w[0], 5}, {w[1], w[2], 19}});
  const SimilarOptions options{{.weighting = Weighting::raw}};
  EXPECT_THAT(engine.similar(options), IsEmpty());
  engine.add_word_counts(std::vector{w[1]}, std::vector{20.0});
  EXPECT_THAT(results_of(engine.similar(options)), ElementsAre(Result{0, 1, 1}, Result{1, 0, 1}));
  engine.erase_pairs(std::vector<PairKey>{{w[2], w[0]}});
  EXPECT_THAT(engine.similar(options), IsEmpty());
}

// With fewer words than the block has columns, the method is exact.
TEST(DenseVectors, OfAFewWordsEqualAFullDecomposition) {
  for (const bool wide : {false, true}) {
    Engine engine = open_engine({"", wide, 0});
    engine.set_rules({.unordered = wide});
    Random random(2);
    count_topics(engine, random, simulated_device() ? 8 : 42, simulated_device() ? 20 : 100);
    // Eight words hardly meet each other, so each needs a dimension of its own.
    const auto is_kept = [](const Word& word) { return word.count >= 5; };
    const auto kept = static_cast<std::uint32_t>(std::ranges::count_if(engine.words(), is_kept));
    const std::uint32_t dimensions = std::min(kept, 12U);
    expect_as_exact(engine.word_vectors({dimensions}), ExactVectors(engine, dimensions, 5), 1e-5);
  }
}

TEST(DenseVectors, OfManyWordsAreCloseAndTheSameBitsInEveryShape) {
  if (simulated_device()) GTEST_SKIP() << "too large";
  std::vector<DenseVectors> answers;
  for (const bool wide : {false, true}) {
    Engine engine = open_engine({"", wide, 32 << 20});
    Random random(3);
    count_topics(engine, random, 610, 12000);
    answers.push_back(engine.word_vectors({.dimensions = 8}));
    answers.push_back(engine.word_vectors({.dimensions = 50, .seed = 2}));
    if (wide) continue;
    ASSERT_GT(answers[0].words.size(), 512);
    expect_as_exact(answers[0], ExactVectors(engine, 8, 5), 1e-3);
    EXPECT_NE(engine.word_vectors({.dimensions = 50}).values, answers[1].values);
  }
  for (const std::size_t i : {0, 1}) {
    EXPECT_EQ(answers[i].values, answers[i + 2].values);
    EXPECT_EQ(answers[i].singular_values, answers[i + 2].singular_values);
  }
}

TEST(DenseVectors, ComeCommonestFirstAndAHigherLeastCountChangesNone) {
  Engine engine = Engine::in_memory();
  Random random(4);
  count_topics(engine, random, 48, 120);
  const DenseVectors all = engine.word_vectors({.dimensions = 6});
  const DenseVectors common = engine.word_vectors({.dimensions = 6, .min_count = 15});
  const std::vector<Word> words = engine.words(all.words);
  EXPECT_TRUE(std::ranges::is_sorted(words, std::greater{}, &Word::count));
  const auto passing = std::ranges::count_if(words, [](auto& word) { return word.count >= 15; });
  ASSERT_LT(passing, std::ssize(words));
  EXPECT_EQ(common.words, std::vector(all.words.begin(), all.words.begin() + passing));
  EXPECT_EQ(common.values, std::vector(all.values.begin(), all.values.begin() + 6 * passing));

  expect_as_exact(engine.word_vectors({.dimensions = 6, .min_count = 1}),
                  ExactVectors(engine, 6, 1), 1e-5);
}

TEST(DenseVectors, AreZeroPastTheRankAndLeaveOutAWordWithoutPartners) {
  std::vector<std::string> notices;
  Engine engine =
      open_engine(kShapes[0], {}, {.notice = [&](auto line) { notices.emplace_back(line); }});
  const auto w = add_words(engine, 4);
  engine.add_word_counts(std::vector{w[0]}, std::vector{99.0});
  engine.add_pairs(std::vector<Pair>{{w[1], w[2], 8}, {w[1], w[3], 8}});

  // Both entries have an MI of 1, so the singular values are √2, √2, 0 and 0.
  const DenseVectors vectors = engine.word_vectors({.dimensions = 4});
  EXPECT_THAT(vectors.words, ElementsAre(w[1], w[2], w[3]));
  EXPECT_THAT(notices, ElementsAre(HasSubstr("no partner with an MI above 0 (1)")));
  const auto root = ::testing::DoubleNear(std::sqrt(2), 1e-6);
  EXPECT_THAT(vectors.singular_values, ElementsAre(root, root, 0, 0));
  EXPECT_THAT((std::vector{vectors.row(0)[2], vectors.row(0)[3]}), Each(0));
  EXPECT_TRUE(std::ranges::equal(vectors.row(1), vectors.row(2)));
}

TEST(DenseVectors, RefuseWrongRequests) {
  Engine engine = Engine::in_memory();
  const auto w = add_words(engine, 3);
  EXPECT_TRUE(throws(ErrorCode::not_ready, "no pairs", [&] { engine.word_vectors(); }));
  engine.add_pairs(std::vector<Pair>{{w[0], w[1], 5}, {w[1], w[2], 4}});
  const auto refuses = [&](std::string_view part, const DenseVectorOptions& options) {
    return throws(ErrorCode::invalid_argument, part, [&] { engine.word_vectors(options); });
  };
  EXPECT_TRUE(refuses("has 2 with a count of 5", {.dimensions = 3}));
  EXPECT_TRUE(refuses("0 dimensions", {.dimensions = 0}));
  EXPECT_TRUE(refuses("seen 10 times", {.dimensions = 1, .min_count = 10}));
  EXPECT_TRUE(refuses("least count", {.dimensions = 1, .min_count = NAN}));
}

TEST(DenseVectors, SayHowMuchMemoryIsEnough) {
  if (simulated_device()) GTEST_SKIP() << "too large";
  const TempDir folder;
  Engine small = open_engine({"", false, kTinyBudget}, folder / "store");
  Random random(5);
  count_topics(small, random, 400, 2000);
  std::string message;
  try {
    small.word_vectors();
  } catch (const Error& error) {
    message = error.what();
  }
  small.close();

  const std::size_t figure = message.find("up to ") + 6;
  ASSERT_THAT(message.substr(figure, 8), HasSubstr("MiB"));
  const auto enough = static_cast<std::size_t>(std::stod(message.substr(figure)) * (1 << 20));
  EXPECT_EQ(open_engine({"", false, enough}, folder / "store").word_vectors().dimensions, 100);
}

}  // namespace
}  // namespace sheaf::test
