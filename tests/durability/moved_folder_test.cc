// A writer whose path comes to name another store.
#include "tests/durability/trials.h"
#include "tests/storage/script.h"

namespace sheaf::test {
namespace {

enum class Swap { moved, removed, repointed, content_moved };

class SwappedFolder : public testing::TestWithParam<Swap> {
 protected:
  // Puts a copy of `other` at the path `dir/name`, which is a link to `dir/first`, or that itself.
  void swap(const TempDir& dir) const {
    namespace fs = std::filesystem;
    if (GetParam() == Swap::moved) fs::rename(dir / "first", dir / "aside");
    if (GetParam() == Swap::removed) fs::remove_all(dir / "first");
    if (GetParam() == Swap::content_moved) {
      fs::create_directory(dir / "aside");
      for (const char* name : {"sheaf.stamp", "sheaf.rocksdb"}) {
        fs::rename(dir / "first" / name, dir / "aside" / name);
      }
    }
    if (GetParam() == Swap::repointed) {
      fs::remove(dir / "link");
      fs::create_directory(dir / "second");
      fs::create_directory_symlink("second", dir / "link");
    }
    fs::copy(other.path(), dir / (GetParam() == Swap::repointed ? "second" : "first"),
             fs::copy_options::recursive);
  }

  std::unique_ptr<storage::Store> open(const TempDir& dir, Watcher watcher) const {
    std::filesystem::create_directory(dir / "first");
    std::filesystem::create_directory_symlink("first", dir / "link");
    auto store =
        storage::Store::open(dir / "link", {true, watched_file_system(std::move(watcher))});
    steps[0].commit(*store);
    return store;
  }

  void SetUp() override { storage::play(storage::script({30, 30}, 2), other.path()); }

  const std::vector<storage::Step> steps = storage::script({20, 20, 20});
  const TempDir other;
};

TEST_P(SwappedFolder, FailsTheWriterAndIsLeftAlone) {
  const TempDir dir;
  auto store = open(dir, [](const FileOperation&) { return Outcome::works; });
  swap(dir);
  for (int attempt = 0; attempt < 2; ++attempt) {
    EXPECT_TRUE(throws(ErrorCode::io, "moved, removed", [&] { steps[1].commit(*store); }));
  }
  store.reset();
  EXPECT_TRUE(storage::files_in(dir / "link") == storage::files_in(other.path()));
}

class SwappedMidway : public SwappedFolder {};

TEST_P(SwappedMidway, IsLeftAloneAtAnyPointOfACommit) {
  std::size_t points = 0;
  for (bool swapped = true; swapped; ++points) {
    SCOPED_TRACE(points);
    const TempDir dir;
    std::atomic<std::size_t> countdown = SIZE_MAX;
    swapped = false;
    auto store = open(dir, [&](const FileOperation&) {
      if (countdown-- == 0) {
        swap(dir);
        swapped = true;
      }
      return Outcome::works;
    });
    countdown = points;
    const auto failure = failure_of([&] { steps[1].commit(*store); });
    countdown = SIZE_MAX;
    store.reset();
    ASSERT_EQ(failure.has_value(), swapped);
    if (!swapped) break;
    EXPECT_THAT(failure->what(), testing::HasSubstr("moved, removed"));
    EXPECT_TRUE(storage::files_in(dir / "link") == storage::files_in(other.path()));
  }
  EXPECT_GT(points, 10);
}

INSTANTIATE_TEST_SUITE_P(Store, SwappedFolder,
                         testing::Values(Swap::moved, Swap::removed, Swap::repointed,
                                         Swap::content_moved));

INSTANTIATE_TEST_SUITE_P(Store, SwappedMidway,
                         testing::Values(Swap::moved, Swap::removed, Swap::repointed));

TEST(Store, ThatCannotBeMadeLeavesNothing) {
  const TempDir unbroken;
  FileFault never(FileFault::for_good, SIZE_MAX);
  storage::Store::open(unbroken / "a/store", {true, never.file_system()});
  std::size_t failures = 0;
  at_points(never.operations(), SIZE_MAX, [&](std::size_t nth) {
    const TempDir dir;
    FileFault fault(FileFault::for_good, nth);
    if (!failure_of([&] { storage::Store::open(dir / "a/store", {true, fault.file_system()}); })) {
      return;
    }
    ++failures;
    EXPECT_TRUE(is_empty(dir.path()));
  });
  EXPECT_GT(failures, 20);
}

}  // namespace
}  // namespace sheaf::test
