#include <cmath>

#include "tests/similarity/model.h"

namespace sheaf::test {
namespace {

using ::testing::ElementsAre;
using ::testing::IsEmpty;

SHEAF_IN_EVERY_SHAPE(Dense);

// Small whole numbers, so that a dot product of 0 is exactly that. Rows differ in scale.
std::vector<float> random_matrix(Random& random, std::size_t rows, std::size_t columns) {
  std::vector<float> values;
  for (std::size_t row = 0; row < rows; ++row) {
    const float scale = row % 17 == 16 ? 0 : std::ldexp(1.0F, int(random.below(240)) - 120);
    for (std::size_t i = 0; i < columns; ++i) values.push_back(scale * (random.below(9) - 3.0F));
  }
  return values;
}

Scores plain_cosines(DenseMatrix matrix) {
  const std::uint32_t rows = matrix.values.size() / matrix.columns;
  const auto dot = [&](std::size_t a, std::size_t b) {
    double sum = 0;
    for (std::size_t i = 0; i < matrix.columns; ++i) {
      sum += double{matrix.values[a * matrix.columns + i]} * matrix.values[b * matrix.columns + i];
    }
    return sum;
  };
  Scores scores;
  for (std::uint32_t a = 0; a < rows; ++a) {
    for (std::uint32_t b = 0; b < a; ++b) {
      if (dot(a, b) != 0)
        scores[{a, b}] = scores[{b, a}] = dot(a, b) / std::sqrt(dot(a, a) * dot(b, b));
    }
  }
  return scores;
}

TEST(DenseCosine, AThresholdThatPassesTooManyPairsIsRefusedWithTheirNumber) {
  if (simulated_device()) GTEST_SKIP() << "ten million pairs are too many for a simulated device";
  const std::vector<float> ones(4500, 1);
  EXPECT_TRUE(throws(ErrorCode::out_of_memory, "10122750 pairs score above the threshold", [&] {
    Engine::in_memory().dense_cosine({ones, 1}, {.threshold = 0.5F});
  }));
}

TEST(DenseCosine, WithoutLimitsEachRowHasItsBestTen) {
  const std::vector<float> ones(12, 1);
  EXPECT_EQ(Engine::in_memory().dense_cosine({ones, 1}, {}).size(), 120);
}

TEST_P(Dense, EqualsTheModelAtSizesAroundThePanels) {
  if (simulated_device() && GetParam().budget > 0) GTEST_SKIP() << "the kernels are the same";
  const Engine engine = open_engine(GetParam());
  Random random(1);
  const std::pair<std::size_t, std::size_t> sizes[] = {{66, 3},   {2, 1},    {64, 16},
                                                       {65, 130}, {200, 70}, {5, 9000}};
  for (const auto& [rows, columns] : std::span(sizes).first(simulated_device() ? 1 : 6)) {
    SCOPED_TRACE(std::to_string(rows) + " by " + std::to_string(columns));
    const std::vector<float> values = random_matrix(random, rows, columns);
    const Scores scores = plain_cosines({values, columns});
    const DenseOptions all[] = {{1, 0.875F}, {0, 0.25F}, {3, {}}, {0, -2.0F}, {1000, {}}};
    for (const DenseOptions& options : std::span(all).first(simulated_device() ? 1 : 5)) {
      expect_best(results_of(engine.dense_cosine({values, columns}, options)), scores,
                  {options.top, options.threshold, {}, 1e-7});
    }
  }
}

TEST(DenseCosine, StaysAccurateOverVeryLongRows) {
  if (simulated_device()) GTEST_SKIP() << "too large";
  const std::size_t columns = 200'000;
  std::vector<float> values(2 * columns, 0.1F);
  std::fill_n(values.begin(), columns / 4 * 3, 0.0F);
  const auto results = Engine::in_memory().dense_cosine({values, columns}, {.threshold = 0});
  ASSERT_EQ(results.size(), 1);
  EXPECT_NEAR(results[0].score, 0.5, 1e-4);
}

TEST(DenseCosine, SkipsZeroProductsAndKeepsNegativeOnes) {
  const Engine engine = Engine::in_memory();
  const std::vector<float> values{1, 1, 1, -1, -3e30F, -3e30F, 0, 0};
  EXPECT_THAT(results_of(engine.dense_cosine({values, 2}, {.threshold = -2})),
              ElementsAre(Result{0, 2, -1}));
  EXPECT_THAT(engine.dense_cosine({values, 2}, {.threshold = -1}), IsEmpty());
  EXPECT_THAT(engine.dense_cosine({values, 8}, {.top = 1}), IsEmpty());
  EXPECT_THAT(engine.dense_cosine({}, {.top = 1}), IsEmpty());
}

TEST(DenseCosine, NamesWhatIsWrong) {
  const Engine engine = Engine::in_memory();
  const auto refuses = [&](std::string_view part, const std::vector<float>& values,
                           std::size_t columns, const DenseOptions& options = {.top = 1}) {
    return throws(ErrorCode::invalid_argument, part, [&] {
      engine.dense_cosine({values, columns}, options);
    });
  };
  EXPECT_TRUE(refuses("a NaN in row 1, column 0", {1, 2, NAN, 4}, 2));
  EXPECT_TRUE(refuses("an infinity in row 0, column 1", {1, -INFINITY, 3, 4}, 2));
  EXPECT_TRUE(refuses("whole rows", {1, 2, 3}, 2));
  EXPECT_TRUE(refuses("whole rows", {1, 2, 3}, 0));
  EXPECT_TRUE(refuses("threshold", {1, 2}, 1, {.threshold = NAN}));
}

}  // namespace
}  // namespace sheaf::test
