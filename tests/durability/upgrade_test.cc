// The step from format 1 to format 2, under every fault. The store is unordered, so its MI changes
// with the step, and must be corrected exactly once.
#include "sheaf/maintenance.h"
#include "storage/rocks/folder.h"
#include "tests/durability/power_cuts.h"
#include "tests/durability/trials.h"
#include "tests/storage/script.h"

namespace sheaf::test {
namespace {

using FileSystemPtr = std::shared_ptr<rocksdb::FileSystem>;

void write_format_1(const std::filesystem::path& path, FileSystemPtr files) {
  storage::unordered_step_of_format_1(7, true).commit(
      *storage::Store::open(path, {true, std::move(files)}));
}

// With a basis, which implies the first pair's corrected MI.
void upgrade(const std::filesystem::path& path, FileSystemPtr files) {
  const auto store = storage::Store::open(path, {false, std::move(files)});
  const auto commit = store->begin();
  for (const auto table : {storage::Table::basis_left_sums, storage::Table::basis_right_sums}) {
    commit->put(table, {std::array<Key, 3>{0, 1, 2}, std::array{1.0, 2.0, 1.0}});
  }
  commit->erase(storage::Table::mi, std::array{make_key(0, 1)});
  storage::Summary summary = store->current()->summary();
  summary.basis_total = summary.info.observations;
  commit->finish(summary);
}

void expect_either_format(const std::filesystem::path& path, bool acknowledged) {
  const auto generation = storage::Generation::open(path);
  const Info info = verify(path).info;
  EXPECT_EQ(info.format_version, info.generation == 1 ? 1 : 2);
  EXPECT_TRUE(!acknowledged || info.format_version == 2);
  // A release of format 1 can open it until the step is taken.
  EXPECT_LE(storage::Folder(path).read_stamp().format, info.format_version);
  EXPECT_THAT(generation->get(storage::Table::mi, std::array{make_key(0, 1), make_key(1, 2)}),
              testing::ElementsAre(1, 8));
}

void expect_rerun_upgrades(const std::filesystem::path& path) {
  upgrade(path, FileFault::none());
  expect_either_format(path, true);
  EXPECT_EQ(storage::Folder(path).read_stamp().format, 2);
}

class UpgradeFaults : public testing::TestWithParam<FileFault::Kind> {};

TEST_P(UpgradeFaults, LeaveOneFormatOrTheOtherWhole) {
  const TempDir unbroken;
  FileFault never(GetParam(), SIZE_MAX);
  write_format_1(unbroken.path(), FileFault::none());
  upgrade(unbroken.path(), never.file_system());
  at_points(never.operations(), 20, [&](std::size_t nth) {
    const TempDir dir;
    write_format_1(dir.path(), FileFault::none());
    FileFault fault(GetParam(), nth);
    const auto failure = failure_of([&] { upgrade(dir.path(), fault.file_system()); });
    expect_at_most(failure, {code_of(GetParam())});
    expect_either_format(dir.path(), !failure);
    expect_rerun_upgrades(dir.path());
  });
}

INSTANTIATE_TEST_SUITE_P(Store, UpgradeFaults, each_file_fault(), name_of_fault);

TEST(Store, SurvivesAPowerCutDuringItsUpgrade) {
  const TempDir root;
  PowerCuts cuts(root.path());
  write_format_1(root / "store", cuts.file_system());
  const std::size_t first = cuts.size();
  upgrade(root / "store", cuts.file_system());
  cuts.acknowledge(1);
  at_points(cuts.size() - first, SIZE_MAX, [&](std::size_t cut) {
    const TempDir dir;
    expect_either_format(dir / "store", cuts.replay(first + cut, dir.path()) == 1);
    expect_rerun_upgrades(dir / "store");
  });
}

}  // namespace
}  // namespace sheaf::test
