// The self-test is examples/legacy/self_test.c, and tests/guile/legacy.scm makes it through the
// FFI.

#include <gpu-atomspace.h>

#include <numeric>

#include "sheaf/engine.h"
#include "tests/support/support.h"

namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::UnorderedElementsAre;
using Indices = std::vector<uint32_t>;
using Row = std::tuple<uint32_t, uint32_t, double>;

Indices register_words(size_t first, size_t count) {
  std::vector<uint64_t> hashes(count);
  std::iota(hashes.begin(), hashes.end(), first << 40);
  Indices indices(count);
  EXPECT_EQ(gpu_register_words(hashes.data(), indices.data(), count), 0) << gpu_last_error();
  return indices;
}

int count_sentence(const Indices& words, int window = 6) {
  const uint32_t offset = 0, length = words.size();
  return gpu_count_sentences(words.data(), &offset, &length, 1, length, window);
}

int assign(const Indices& words, const Indices& classes) {
  return gpu_assign_classes(words.data(), classes.data(), words.size());
}

Indices three_of(int (*call)(uint32_t*, uint32_t*, uint32_t*)) {
  Indices numbers(3);
  EXPECT_EQ(call(&numbers[0], &numbers[1], &numbers[2]), 0) << gpu_last_error();
  return numbers;
}

std::vector<Row> pairs(int max = 99) {
  uint32_t a[99], b[99];
  double counts[99], mi[99];
  std::vector<Row> rows(std::max(0, gpu_read_pair_data(a, b, counts, mi, max)));
  for (size_t i = 0; i < rows.size(); ++i) rows[i] = {a[i], b[i], counts[i]};
  return rows;
}

class Legacy : public ::testing::Test {
 protected:
  void SetUp() override {
    setenv("SHEAF_STORE", (dir_ / "store").c_str(), 1);
    ASSERT_EQ(gpu_init("ignored"), 0) << gpu_last_error();
    register_words(0, 5);
  }
  void TearDown() override {
    gpu_shutdown();
    unsetenv("SHEAF_CHECKPOINT_SECONDS");
  }
  static void restart() {
    gpu_shutdown();
    ASSERT_EQ(gpu_init(nullptr), 0) << gpu_last_error();
  }
  double saved_observations() const {
    return sheaf::Reader::open(dir_ / "store").info().observations;
  }

  const sheaf::test::TempDir dir_;
};

TEST_F(Legacy, CountsUnorderedPairsWithAWindowForEachCall) {
  const uint32_t words[] = {9, 2, 1, 1, 0, 1}, offsets[] = {4, 1}, lengths[] = {2, 3};
  EXPECT_EQ(gpu_count_sentences(words, offsets, lengths, 2, 6, 1), 0) << gpu_last_error();
  EXPECT_EQ(gpu_init(nullptr), 0);
  EXPECT_EQ(count_sentence({2, 0, 1}, 1'000'000), 0);
  EXPECT_THAT(pairs(), ElementsAre(Row{0, 1, 2}, Row{0, 2, 1}, Row{1, 2, 2}));
  EXPECT_THAT(pairs(1), ElementsAre(Row{0, 1, 2}));
  EXPECT_EQ(gpu_get_total_observations(), 5);
  EXPECT_EQ(gpu_compute_mi(0), 3);
  EXPECT_EQ(gpu_compute_mi(1), 3);
}

TEST_F(Legacy, BadCallsReturnMinusOneAndChangeNothing) {
  const uint32_t zero = 0, two = 2, words[] = {0, 1};
  EXPECT_EQ(count_sentence({0, 5}), -1);
  EXPECT_THAT(gpu_last_error(), HasSubstr("index 5"));
  EXPECT_EQ(count_sentence({}), -1);
  EXPECT_EQ(count_sentence({0, 1}, 0), -1);
  EXPECT_EQ(gpu_count_sentences(words, &two, &two, 1, 2, 6), -1);
  EXPECT_EQ(gpu_count_sentences(nullptr, &zero, &two, 1, 2, 6), -1);
  EXPECT_EQ(gpu_register_words(nullptr, nullptr, -1), -1);
  EXPECT_EQ(gpu_read_pair_data(nullptr, nullptr, nullptr, nullptr, 1), -1);
  EXPECT_EQ(assign({0, 7}, {9, 9}), -1);
  EXPECT_EQ(count_sentence({0, 9}), -1);
  EXPECT_THAT(three_of(gpu_get_stats), ElementsAre(5, 0, 0));
  EXPECT_THAT(three_of(gpu_substitute), ElementsAre(0, 0, 0));

  gpu_shutdown();
  EXPECT_EQ(gpu_checkpoint(), -1);
  EXPECT_THAT(gpu_last_error(), HasSubstr("gpu_init"));
  EXPECT_EQ(gpu_get_total_observations(), 0);
}

TEST_F(Legacy, AClassSharesItsIndexWithAWord) {
  count_sentence({0, 3});
  count_sentence({2, 3});
  count_sentence({1, 4});
  EXPECT_EQ(assign({0, 1, 4}, {2, 6, 9}), 0);
  EXPECT_EQ(assign({4}, {0}), 0);
  EXPECT_THAT(three_of(gpu_substitute), ElementsAre(2, 0, 1));
  EXPECT_THAT(pairs(), UnorderedElementsAre(Row{2, 3, 2}, Row{4, 6, 1}));

  EXPECT_THAT(register_words(1, 2), ElementsAre(5, 6));
  restart();
  count_sentence({6, 4});
  count_sentence({3, 2});
  count_sentence({0, 3});  // Later text is not mapped, until the next substitution.
  EXPECT_THAT(pairs(), UnorderedElementsAre(Row{0, 3, 1}, Row{2, 3, 3}, Row{4, 6, 2}));
  EXPECT_EQ(assign({6}, {100}), 0);
  EXPECT_THAT(three_of(gpu_substitute), ElementsAre(2, 0, 1));
  EXPECT_THAT(pairs(), UnorderedElementsAre(Row{2, 3, 4}, Row{4, 100, 2}));
  EXPECT_THAT(register_words(0, 2), ElementsAre(0, 1));
  EXPECT_THAT(three_of(gpu_get_stats), ElementsAre(7, 2, 0));
}

TEST_F(Legacy, ExtractsAndSubstitutesSections) {
  const uint32_t words[] = {0, 1, 0, 2}, offsets[] = {0, 2}, lengths[] = {2, 2};
  const uint32_t from[] = {0, 1}, to[] = {1, 0}, edge_offsets[] = {0, 1}, edge_counts[] = {1, 1};
  EXPECT_EQ(
      gpu_extract_sections(words, offsets, lengths, nullptr, nullptr, nullptr, nullptr, 2, 4, 0),
      0);
  EXPECT_EQ(gpu_extract_sections(words, offsets, lengths, from, lengths, edge_offsets, edge_counts,
                                 2, 4, 2),
            -1);
  EXPECT_EQ(
      gpu_extract_sections(words, offsets, lengths, from, to, edge_offsets, edge_counts, 2, 4, 2),
      0);
  EXPECT_THAT(three_of(gpu_get_stats), ElementsAre(5, 0, 4));
  assign({1, 2}, {100, 100});
  EXPECT_THAT(three_of(gpu_substitute), ElementsAre(4, 0, 0));
  EXPECT_THAT(three_of(gpu_get_stats), ElementsAre(5, 0, 2));
}

TEST_F(Legacy, ComparesLoadedSectionsAndMatrices) {
  uint32_t a[9], b[9];
  double cosines[9];
  EXPECT_EQ(gpu_cosine_pipeline(0, a, b, cosines, 9), 0);
  // Word 3 has a squared norm of 49, and so is left out.
  const uint32_t words[] = {0, 0, 1, 2, 3}, unknown[] = {0, 8};
  const uint64_t hashes[] = {0, 7, 0, 7, 7};
  const double counts[] = {6, 8, 10, 10, 7};
  EXPECT_EQ(gpu_bulk_load_sections(words + 4, hashes, counts, 1), 0);
  EXPECT_EQ(gpu_bulk_load_sections(words, hashes, counts, 5), 0);
  EXPECT_EQ(gpu_bulk_load_sections(unknown, hashes, counts, 2), -1);
  EXPECT_THAT(three_of(gpu_get_stats), ElementsAre(5, 0, 5));
  ASSERT_EQ(gpu_cosine_pipeline(0.1, a, b, cosines, 9), 2);
  EXPECT_THAT((Indices{a[0], b[0], a[1], b[1]}), ElementsAre(0, 2, 0, 1));
  EXPECT_NEAR(cosines[0], 0.8, 1e-12);
  EXPECT_EQ(gpu_cosine_pipeline(0.1, a, b, cosines, 1), 1);

  const float matrix[] = {3, 4, 1, 0, 0, 1};
  float scores[9];
  ASSERT_EQ(gpu_connector_cosine(matrix, 3, 2, 0.7F, a, b, scores, 9), 1);
  EXPECT_THAT((Indices{a[0], b[0]}), ElementsAre(0, 2));
  EXPECT_FLOAT_EQ(scores[0], 0.8F);
  EXPECT_EQ(gpu_connector_cosine(matrix, 1, 2, 0, a, b, scores, 9), 0);
}

TEST_F(Legacy, CheckpointsOnRequestAndByTime) {
  count_sentence({0, 1});
  EXPECT_EQ(gpu_checkpoint(), 0);
  count_sentence({0, 1});
  EXPECT_EQ(saved_observations(), 1);
  setenv("SHEAF_CHECKPOINT_SECONDS", "0", 1);
  restart();
  count_sentence({0, 1});
  count_sentence({0, 1});
  EXPECT_EQ(saved_observations(), 3);
}

TEST_F(Legacy, RefusesAStoreThatItDidNotMake) {
  gpu_shutdown();
  sheaf::Engine other = sheaf::Engine::open(dir_ / "other");
  other.intern_words(std::vector<std::string>{"cat"});
  other.close();
  setenv("SHEAF_STORE", (dir_ / "other").c_str(), 1);
  EXPECT_EQ(gpu_init(nullptr), -1);
  EXPECT_THAT(gpu_last_error(), HasSubstr("not made by this library"));
}

TEST_F(Legacy, CountsPastTheOldCaps) {
  constexpr uint32_t kWords = 140'000, kWindow = 31;
  constexpr uint32_t kPairs = kWords * kWindow - kWindow * (kWindow + 1) / 2;
  static_assert(kPairs > 4'300'000);
  EXPECT_EQ(count_sentence(register_words(0, kWords), kWindow), 0) << gpu_last_error();
  EXPECT_EQ(gpu_compute_mi(0), kPairs);
  restart();
  EXPECT_THAT(three_of(gpu_get_stats), ElementsAre(kWords, kPairs, 0));
  EXPECT_EQ(gpu_get_total_observations(), kPairs);
}

}  // namespace
