#include <bit>
#include <cfloat>

#include "storage/codec/commit_codec.h"
#include "storage/codec/page_codec.h"
#include "storage/runs/fold_policy.h"
#include "tests/storage/model.h"
#include "tests/support/support.h"

namespace sheaf::storage {
namespace {

Records decode(const std::string& page) {
  Records records;
  records.resize(kPageRecords);
  records.resize(decode_records(page, records.keys, records.values));
  return records;
}

void expect_round_trip(const std::vector<Key>& keys, const std::vector<double>& values) {
  const Records back = decode(encode_records({keys, values}));
  ASSERT_THAT(back.keys, testing::ElementsAreArray(keys));
  for (std::size_t i = 0; i < values.size(); ++i) {
    EXPECT_EQ(std::bit_cast<std::uint64_t>(back.values[i]),
              std::bit_cast<std::uint64_t>(values[i]));
  }
}

TEST(Page, KeepsEveryBitOfExtremeKeysAndValues) {
  const std::vector<Key> keys{0, 1, 0xFFFFFFFF, make_key(1, 0), make_key(~0U, 0), ~Key{0} - 1};
  expect_round_trip(keys, {0, 1, 0x1p53, 0x1p53 - 1, 16777217, 2});
  expect_round_trip(keys, {0, 1, 0x1p53 + 2, 1e22, 0x1p63, 2});
  expect_round_trip(keys, {0, 1, -0.0, 3, 4, 5});
  expect_round_trip(keys, {DBL_TRUE_MIN, -DBL_MAX, INFINITY, -INFINITY, 2.5, 1e-22});
  expect_round_trip(keys, {kAbsent, kAbsent, 7, kAbsent, 0.5, kAbsent});
  expect_round_trip({5}, {kAbsent});
}

TEST(Page, TakesUnderTenBytesForAPairWithMi) {
  std::mt19937_64 random(1);
  std::vector<Key> keys{0};
  while (keys.size() < kPageRecords) keys.push_back(keys.back() + 1 + random() % 100);
  std::vector<double> counts;
  std::vector<double> mi;
  for (std::size_t i = 0; i < keys.size(); ++i) {
    counts.push_back(1 + std::geometric_distribution(0.5)(random));
    mi.push_back(std::normal_distribution(3.0, 3.0)(random));
  }
  const std::size_t bytes = encode_records({keys, counts}).size();
  EXPECT_LT(bytes, 1.5 * kPageRecords);
  EXPECT_LT(bytes + encode_records({keys, mi}).size(), 10 * kPageRecords);
}

TEST(Page, DecodesOrRefusesAnyAlteredByte) {
  const std::string page = encode_records({std::vector<Key>{3, 9, make_key(7, 1), make_key(9, 9)},
                                           std::vector{1.5, kAbsent, 2.0, 8.0}});
  int refused = 0;
  for (std::size_t bit = 0; bit < page.size() * 8; ++bit) {
    std::string altered = page;
    altered[bit / 8] ^= static_cast<char>(1 << bit % 8);
    try {
      EXPECT_LE(decode(altered).size(), kPageRecords);
    } catch (const Error& error) {
      EXPECT_EQ(error.code(), ErrorCode::damaged);
      ++refused;
    }
  }
  EXPECT_GT(refused, 100);
}

TEST(CommitRecord, KeepsTheSummaryAndNoticesAnyAlteredByte) {
  const Rules rules{Case::keep, false, kMaxWindow, Weight::distance, true};
  const Info info{1, 2, 3, 4.5, 12, 5, 6, 7.5, 8, 9, 10, true, false, true, kFormatVersion, rules};
  const std::string bytes =
      encode_commit({"me", {info, true, "", std::string("j\0b", 3), 2.5}, 11});
  const CommitRecord back = decode_commit(bytes);
  EXPECT_THAT(back.summary.info, testing::FieldsAre(1, 2, 3, 4.5, 12, 5, 6, 7.5, 8, 9, 10, true,
                                                    false, true, kFormatVersion, rules));
  EXPECT_THAT(back.summary, testing::FieldsAre(testing::_, true, "", std::string("j\0b", 3), 2.5));
  EXPECT_EQ(back.next_run, 11);
  EXPECT_EQ(decode_commit(encode_commit({})).summary.info.rules, Rules{});
  for (std::size_t i = 0; i < bytes.size(); ++i) {
    std::string altered = bytes;
    altered[i] ^= 1;
    EXPECT_TRUE(test::throws(ErrorCode::damaged, "checksum", [&] { decode_commit(altered); }));
  }
}

// Adds runs of disjoint keys, and returns how often a record was written on average.
double amplification(int commits, const std::function<std::uint64_t(int)>& size_of) {
  std::vector<storage::Run> runs;
  double changed = 0;
  double written = 0;
  for (int i = 0; i < commits; ++i) {
    runs.push_back({.root = {.records = size_of(i)}});
    changed += runs.back().records();
    while (const auto fold = next_fold(runs)) {
      const auto first = runs.begin() + fold->first;
      for (std::size_t j = 1; j < fold->count; ++j) first->root.records += first[j].records();
      written += first->records();
      runs.erase(first + 1, first + fold->count);
    }
    EXPECT_LE(runs.size(), kMostRuns);
  }
  return 1 + written / changed;
}

TEST(Folding, RewritesARecordALogarithmicNumberOfTimes) {
  EXPECT_LT(amplification(100, [](int) { return 1000; }), 4);
  EXPECT_LT(amplification(100000, [](int) { return 100; }), 12);
  EXPECT_LT(amplification(10000, [](int i) { return 1ULL << 2 * std::countr_zero(i + 1U); }), 6);
}

TEST(Folding, LeavesALargeBaseAloneUnderSmallCommits) {
  EXPECT_LT(amplification(10000, [](int i) { return i == 0 ? 1'000'000'000 : 100; }), 1.01);
}

}  // namespace
}  // namespace sheaf::storage
