// The four parsers on a caller's scores, in both layouts of work.

#include "tests/parse/fixture.h"

namespace sheaf::test {
namespace {

constexpr double kInfinity = std::numeric_limits<double>::infinity();

using ::testing::ElementsAre;

struct Matrix {
  // What is not above the diagonal must not be read, and so is NaN.
  Matrix(std::uint32_t size, const LinkScore& score) : length(size), values(size * size, kNoMi) {
    for (std::uint32_t left = 0; left < size; ++left) {
      for (std::uint32_t right = left + 1; right < size; ++right) {
        at(left, right) = score(left, right);
      }
    }
  }

  double& at(std::uint32_t a, std::uint32_t b) {
    return values[std::min(a, b) * length + std::max(a, b)];
  }

  std::uint32_t length;
  std::vector<double> values;
};

// The listed links come first, in their order.
Matrix preferring(std::uint32_t length, std::span<const Link> links) {
  Matrix matrix(length, [](auto, auto) { return 0; });
  double score = 1000;
  for (const Link link : links) matrix.at(link.left, link.right) = --score;
  return matrix;
}

// Favours a graph of small pieces that hang on one or two vertices. It has very many drawings, so
// the links after it need long chains of gates.
void plant_loose_graph(std::mt19937& random, Matrix& matrix) {
  std::vector<Link> links{{0, 1}};
  for (std::uint32_t v = 2; v < matrix.length; ++v) {
    const Link base = links[links.size() - 1 - random() % std::min<std::size_t>(links.size(), 6)];
    links.push_back({base.left, v});
    if (random() % 5 != 0) links.push_back({base.right, v});
    if (random() % 4 == 0) links.push_back({v - 1 - std::uint32_t(random() % 2), v});
  }
  for (const Link link : links) matrix.at(link.left, link.right) += 10;
}

Matrix random_matrix(std::mt19937& random, std::uint32_t length) {
  std::normal_distribution<double> normal;
  std::vector<double> appeal(length);
  for (double& value : appeal) value = normal(random);
  constexpr std::array kTies{-kInfinity, -1.0, -0.0, 0.0, 5e-324, 1.0, kInfinity};
  const std::uint32_t kind = random() % 7;
  Matrix matrix(length, [&](std::uint32_t left, std::uint32_t right) {
    if (kind == 0) return kTies[random() % kTies.size()];
    if (kind == 1) return 2 + normal(random) - std::log2(right - left);
    if (kind == 2) return normal(random) / 2 + appeal[left] + appeal[right];
    if (kind == 3) return normal(random) + std::log2(right - left);
    return normal(random);
  });
  if (kind > 4 && length > 1) plant_loose_graph(random, matrix);
  return matrix;
}

class Scores : public ::testing::Test {
 protected:
  static void SetUpTestSuite() {
    for (const bool wide : {false, true}) engines.push_back(open_with({}, {}, {.wide = wide}));
  }
  static void TearDownTestSuite() { engines.clear(); }

  static std::vector<Link> parse(const Matrix& matrix, ParseMethod method) {
    std::vector<Link> links = engines[0].parse_scores(matrix.values, matrix.length, method);
    EXPECT_EQ(engines[1].parse_scores(matrix.values, matrix.length, method), links);
    return links;
  }

  static void check_random(std::uint32_t seed, std::uint32_t length, ParseMethod method) {
    std::mt19937 random(seed);
    Matrix matrix = random_matrix(random, length);
    const auto score = [&](std::uint32_t a, std::uint32_t b) { return matrix.at(a, b); };
    ASSERT_EQ(parse(matrix, method), model_parse(length, score, method, is_planar))
        << "seed " << seed << ", length " << length << ", method " << int(method);
  }

  static inline std::vector<Engine> engines;
};

TEST_F(Scores, EachMethodKeepsWhatItsRuleAllows) {
  Matrix matrix = preferring(4, {{{0, 2}, {1, 3}, {2, 3}, {0, 3}, {0, 1}}});
  EXPECT_THAT(parse(matrix, ParseMethod::mst), ElementsAre(Link{0, 2}, Link{1, 3}, Link{2, 3}));
  EXPECT_THAT(parse(matrix, ParseMethod::planar), ElementsAre(Link{0, 1}, Link{0, 2}, Link{2, 3}));
  // (1, 2) crosses nothing, but does not score above 0.
  EXPECT_THAT(parse(matrix, ParseMethod::mpg),
              ElementsAre(Link{0, 1}, Link{0, 2}, Link{0, 3}, Link{2, 3}));
  EXPECT_EQ(parse(matrix, ParseMethod::pmfg).size(), 6);
}

TEST_F(Scores, TiesGoToTheShorterLinkAndThenToTheLeft) {
  const Matrix equal(5, [](auto, auto) { return 1; });
  EXPECT_THAT(parse(equal, ParseMethod::mst),
              ElementsAre(Link{0, 1}, Link{1, 2}, Link{2, 3}, Link{3, 4}));
  EXPECT_THAT(parse(equal, ParseMethod::mpg),
              ElementsAre(Link{0, 1}, Link{0, 2}, Link{0, 4}, Link{1, 2}, Link{2, 3}, Link{2, 4},
                          Link{3, 4}));
}

TEST_F(Scores, PmfgRefusesOnlyTheLinkThatCompletesK33) {
  const std::vector<Link> k33{{0, 3}, {0, 4}, {0, 5}, {1, 3}, {1, 4},
                              {1, 5}, {2, 3}, {2, 4}, {2, 5}};
  const std::vector<Link> links = parse(preferring(6, k33), ParseMethod::pmfg);
  EXPECT_EQ(links.size(), 12);
  for (const Link link : k33) EXPECT_EQ(std::ranges::count(links, link), link != k33.back());
}

TEST_F(Scores, TreesEqualTheModel) {
  for (std::uint32_t seed = 0; seed < scaled(7, 350, 20000) && !HasFailure(); ++seed) {
    for (const auto method : {ParseMethod::mst, ParseMethod::planar, ParseMethod::mpg}) {
      check_random(seed, seed % 70, method);
    }
  }
}

TEST_F(Scores, PmfgEqualsBoostOnEveryLink) {
  for (std::uint32_t seed = 0; seed < scaled(10, 480, 20000) && !HasFailure(); ++seed) {
    check_random(seed, seed % 20, ParseMethod::pmfg);
  }
}

TEST_F(Scores, SentencesLongerThanAWorkGroupEqualTheModel) {
  for (std::uint32_t seed = 0; seed < scaled(1, 4, 200) && !HasFailure(); ++seed) {
    check_random(seed, simulated_device() ? 34 : 300 + seed, kMethods[2 - seed % 3]);
    check_random(seed, simulated_device() ? 12 : 33 + seed % 8 * 11, ParseMethod::pmfg);
  }
}

TEST_F(Scores, TheLongestSentenceParsesAndALongerOneIsRefused) {
  if (simulated_device()) GTEST_SKIP() << "too slow to simulate";
  const Matrix ring(4096,
                    [](std::uint32_t left, std::uint32_t right) { return right - left == 4095; });
  std::vector<Link> expected;
  for (std::uint32_t i = 0; i < 4094; ++i) expected.push_back({i, i + 1});
  expected.insert(expected.begin() + 1, {0, 4095});
  // One lane of a GPU would take very long.
  EXPECT_EQ(engines[engines[0].device().is_gpu].parse_scores(ring.values, 4096), expected);
  EXPECT_TRUE(throws(ErrorCode::invalid_argument, "the limit is 4096",
                     [] { engines[0].parse_scores(std::vector<double>(4097 * 4097), 4097); }));
}

TEST_F(Scores, ABadMatrixIsRefused) {
  Matrix matrix = preferring(3, {});
  const auto refuses = [&](std::string_view part, std::uint32_t length, ParseMethod method) {
    return throws(ErrorCode::invalid_argument, part,
                  [&] { engines[0].parse_scores(matrix.values, length, method); });
  };
  EXPECT_TRUE(refuses("needs 16 scores, but there are 9", 4, ParseMethod::mst));
  EXPECT_TRUE(refuses("a parse method is", 3, ParseMethod{9}));
  matrix.at(1, 2) = kNoMi;
  EXPECT_TRUE(refuses("row 1, column 2 is not a number", 3, ParseMethod::pmfg));
}

}  // namespace
}  // namespace sheaf::test
