#include "sheaf/maintenance.h"

#include <fstream>
#include <sstream>

#include "storage/input_codec.h"
#include "storage/runs/page_reader.h"
#include "tests/storage/script.h"
#include "tests/support/support.h"

namespace sheaf::storage {
namespace {

namespace fs = std::filesystem;
using test::throws;

class Maintenance : public testing::Test {
 protected:
  std::string dumped(const fs::path& from) const {
    std::ostringstream out;
    dump(from, out);
    return out.str();
  }

  Info restored(const std::string& bytes) const {
    std::istringstream in(bytes);
    return restore(in, target);
  }

  static std::size_t shared_files(const fs::path& folder) {
    return std::ranges::count_if(fs::recursive_directory_iterator(folder), [](const auto& entry) {
      return entry.is_regular_file() && entry.hard_link_count() > 1;
    });
  }

  // Of the runs that have one.
  fs::path newest_file(Table table = Table::mi) const {
    const auto generation = Generation::open(Folder(store));
    fs::path file;
    for (const storage::Run& run : generation->runs(table)) {
      if (run.filed) file = generation->pages().file_of(run.place());
    }
    return file;
  }

  void expect_nothing_beside_the_store() const {
    EXPECT_EQ(std::distance(fs::directory_iterator(dir.path()), {}), 1);
  }

  const test::TempDir dir;
  const fs::path store = dir / "store";
  const fs::path target = dir / "target";
};

TEST_F(Maintenance, VerifyReportsAWholeStore) {
  const auto steps = script({60000, 100, 100});
  play(steps, store);
  const VerifyReport report = verify(store);
  EXPECT_EQ(report.info.generation, 3);
  EXPECT_EQ(report.info.pairs, steps.back().summary.info.pairs);
  EXPECT_GT(report.pages, 2 * report.info.pairs / 4096);
  EXPECT_NEAR(report.bytes, bytes_in(store), 100000);
}

TEST_F(Maintenance, VerifyNamesEachKindOfContradiction) {
  const Key stranger = make_key(9999, 1);
  const std::vector<std::pair<std::string, std::function<void(Step&)>>> faults{
      {"pairs, but lists", [](Step& s) { ++s.summary.info.pairs; }},
      {"its pairs add up", [](Step& s) { s.summary.info.observations += 1e-9; }},
      {"its sections add up", [](Step& s) { s.summary.info.section_total += 1e-9; }},
      {"left sums give", [](Step& s) { s.records[Table::left_sums].second[0] += 1; }},
      {"right sums give", [](Step& s) { s.records.erase(Table::right_sums); }},
      {"cannot hold the pair", [](Step& s) { s.summary.info.rules.unordered = true; }},
      {"has the count -1", [](Step& s) { s.records[Table::pairs].second[0] = -1; }},
      {"an MI has no pair",
       [](Step& s) {
         s.set(Table::mi, {{0, 1.5}});
       }},
      {"dirty mark has no pair",
       [](Step& s) {
         s.set(Table::dirty, {{0, 1}});
       }},
      {"basis lacks a sum",
       [](Step& s) {
         s.summary.basis_total = 1;
         s.records.erase(Table::mi);
       }},
      {"basis cannot give word 1",
       [](Step& s) {
         s.set(Table::basis_left_sums, {{1, 2}});
       }},
      {"word 2 repeats", [](Step& s) { s.words[2] = s.words[1]; }},
      {"word 2 is not text", [](Step& s) { s.words[2].text = "\xFF"; }},
      {"word 9999 has",
       [](Step& s) {
         s.set(Table::word_counts, {{9999, 1}});
       }},
      {"disjunct 0 names", [](Step& s) { s.disjuncts.cells[0] = 9999; }},
      {"the section (1, 2)",
       [](Step& s) {
         s.set(Table::sections, {{make_key(1, 2), 2.5}});
       }},
      {"journal of inputs", [](Step& s) { s.summary.job = "?"; }},
      {"the membership",
       [](Step& s) {
         s.set(Table::memberships, {{make_key(1, 2), 1}});
       }},
      {"the substitution",
       [&](Step& s) {
         s.set(Table::substitutions, {{stranger, 1}});
       }},
  };
  for (const auto& [message, spoil] : faults) {
    auto steps = script({50});
    spoil(steps.front());
    fs::remove_all(store);
    play(steps, store);
    EXPECT_TRUE(throws(ErrorCode::damaged, message, [&] { verify(store); })) << message;
  }
  EXPECT_TRUE(throws(ErrorCode::bad_input, "the substitution", [&] { restored(dumped(store)); }));
  expect_nothing_beside_the_store();
}

TEST_F(Maintenance, VerifyAllowsRoundingInFractionalSumsOfAnUnorderedStore) {
  Step step{.words = {{"a"}, {"b"}, {"c"}}};
  step.summary.info = {3, 3, 2, 0.3};
  step.summary.info.rules.unordered = true;
  step.set(Table::pairs, {{make_key(0, 1), 0.1}, {make_key(1, 2), 0.2}});
  step.set(Table::left_sums, {{0, 0.1}, {1, 0.3}, {2, 0.2}});
  step.records[Table::right_sums] = step.records[Table::left_sums];
  play({step}, store);
  EXPECT_EQ(verify(store).info.pairs, 2);
}

TEST_F(Maintenance, ALinkedSnapshotSharesFilesAndLivesOnItsOwn) {
  const auto steps = script({60000, 100, 70000, 100});
  const auto expected = fingerprints(steps);
  play({steps.begin(), steps.begin() + 2}, store);
  const auto before = files_in(store);
  EXPECT_EQ(snapshot(store, target, {.link = true}).generation, 2);
  EXPECT_EQ(shared_files(target), 1);
  EXPECT_NE(Folder(target).read_stamp().identity, Folder(store).read_stamp().identity);
  EXPECT_EQ(fingerprint(target), expected[2]);

  play(steps, target);
  EXPECT_TRUE(files_in(store) == before);
  fs::remove_all(store);
  EXPECT_EQ(fingerprint(target), expected[4]);
  EXPECT_EQ(verify(target).info.generation, 4);
}

TEST_F(Maintenance, ASnapshotSharesNothingUnasked) {
  play(script({60000, 100}), store);
  fs::create_directory(target);
  snapshot(store, target);
  EXPECT_EQ(shared_files(target), 0);
  const std::string whole = dumped(store);
  std::fstream(newest_file()).seekp(1000) << "damage";
  EXPECT_EQ(dumped(target), whole);
  EXPECT_TRUE(throws(ErrorCode::damaged, "is damaged", [&] { snapshot(store, dir / "third"); }));
  EXPECT_FALSE(exists(dir / "third"));
}

TEST_F(Maintenance, ATargetIsNeverOverwrittenOrLeftHalfMade) {
  play(script({100}), store);
  const Observer stop{.progress = [](const Progress&) { return false; }};
  EXPECT_TRUE(throws(ErrorCode::cancelled, "", [&] { snapshot(store, target, {false, stop}); }));
  EXPECT_TRUE(throws(ErrorCode::cancelled, "", [&] { salvage(store, target, stop); }));
  EXPECT_TRUE(throws(ErrorCode::conflict, "a store", [&] { snapshot(store, store); }));
  EXPECT_TRUE(throws(ErrorCode::conflict, "something", [&] { salvage(store, dir.path()); }));
  expect_nothing_beside_the_store();
}

TEST_F(Maintenance, SalvageTakesTheGenerationBeforeALostFileAndSaysSo) {
  auto steps = script({100000, 100, 45000, 100});
  steps[2].records[Table::dirty] = steps[2].records[Table::mi];  // A first load, so a file.
  steps[3].records[Table::dirty] = steps[3].records[Table::mi];
  play(steps, store);
  fs::remove(newest_file(Table::dirty));
  EXPECT_TRUE(throws(ErrorCode::damaged, "salvage", [&] { verify(store); }));

  std::vector<std::string> notices;
  const auto before = files_in(store);
  const Observer observer{.notice = [&](std::string_view line) { notices.emplace_back(line); }};
  EXPECT_EQ(salvage(store, target, observer).generation, 2);
  EXPECT_THAT(notices,
              testing::ElementsAre("checkpoint 4 is not whole", "checkpoint 3 is not whole",
                                   "took checkpoint 2; the last acknowledged one is 4"));
  EXPECT_TRUE(files_in(store) == before);
  play(steps, target);
  EXPECT_EQ(fingerprint(target), fingerprints(steps).back());
}

TEST_F(Maintenance, SalvageNeedsNeitherStampNorManifest) {
  const auto steps = script({60000, 100, 100});
  play({steps.front()}, store);
  play(steps, store);
  for (const auto& [name, bytes] : files_in(store)) {
    if (name.extension() != ".sst" && name.extension() != ".log") fs::remove(store / name);
  }
  EXPECT_TRUE(is_store(store));
  EXPECT_EQ(salvage(store, target).generation, 3);
  EXPECT_EQ(fingerprint(target), fingerprints(steps).back());
}

TEST_F(Maintenance, SalvageSaysWhenNothingSurvives) {
  play(script({60000}), store);
  fs::remove(newest_file());
  EXPECT_TRUE(throws(ErrorCode::damaged, "no whole checkpoint", [&] { salvage(store, target); }));
  expect_nothing_beside_the_store();
}

TEST_F(Maintenance, ADumpRestoresEverything) {
  auto steps = script({60000, 100, 5000});
  steps.back().summary.job = encode_input_job({.replacing = 7});
  play(steps, store);
  const std::string bytes = dumped(store);
  EXPECT_TRUE(is_dump(bytes.substr(0, 16)));
  EXPECT_EQ(restored(bytes).rules, steps.back().summary.info.rules);
  const auto copy = Generation::open(target);
  EXPECT_EQ(fingerprint(*copy), fingerprint(store));
  EXPECT_EQ(decode_input_mark(copy->inputs().at(2)).label.name, "3");
  EXPECT_EQ(decode_input_job(copy->summary().job).replacing, 7);
  EXPECT_EQ(dumped(target), bytes);
}

TEST_F(Maintenance, AStoreWithoutACheckpointIsCopiedToo) {
  Store::open(store);
  EXPECT_EQ(restored(dumped(store)).generation, 0);
  EXPECT_EQ(snapshot(target, dir / "third").generation, 0);
  EXPECT_EQ(Store::open(dir / "third")->begin()->finish({}), 1);
}

TEST_F(Maintenance, ADumpThatIsCutAlteredOrExtendedIsRefused) {
  play(script({20}), store);
  const std::string bytes = dumped(store);
  const auto refused = [&](const std::string& spoilt) {
    return throws(ErrorCode::bad_input, "not a whole dump", [&] { restored(spoilt); });
  };
  for (std::size_t i = 0; i < bytes.size(); i += test::long_mode() ? 17 : 401) {
    std::string altered = bytes;
    altered[i] ^= 0x10;
    EXPECT_TRUE(refused(altered)) << i;
    EXPECT_TRUE(refused(bytes.substr(0, i))) << i;
  }
  EXPECT_TRUE(refused(bytes + bytes));
  const std::string newer = std::string(bytes).replace(12, 1, "\x03");
  EXPECT_TRUE(throws(ErrorCode::newer_format, "format 3", [&] { restored(newer); }));
  expect_nothing_beside_the_store();
}

TEST_F(Maintenance, ADumpReportsAStreamThatFails) {
  play(script({20}), store);
  std::ostream broken(nullptr);
  EXPECT_TRUE(throws(ErrorCode::io, "cannot write", [&] { dump(store, broken); }));
}

TEST_F(Maintenance, OtherThingsAreNeitherStoresNorDumps) {
  EXPECT_FALSE(is_store(store));
  EXPECT_FALSE(is_store(dir.write("notes.txt", "text")));
  EXPECT_FALSE(is_store(dir.path()));
  EXPECT_FALSE(is_dump("left\tright\tcount\tmi\n"));
}

}  // namespace
}  // namespace sheaf::storage
