// Damage to each file of a closed store.
#include "sheaf/maintenance.h"
#include "tests/durability/trials.h"
#include "tests/storage/script.h"

namespace sheaf::test {
namespace {

namespace fs = std::filesystem;
using storage::fingerprint;
using Files = std::map<fs::path, std::string>;

struct Damage {
  enum Kind { flip, cut, remove } kind;
  fs::path file;
  std::size_t offset = 0;
};

// The ends of a file hold its structure, so they get more than their share.
std::vector<Damage> damages_to(const Files& files, std::size_t per_file) {
  std::mt19937_64 random(GTEST_FLAG_GET(random_seed));
  std::vector<Damage> damages;
  for (const auto& [file, bytes] : files) {
    damages.push_back({Damage::remove, file});
    for (std::size_t i = 0; i < per_file && !bytes.empty(); ++i) {
      const std::size_t reach = std::min(bytes.size(), i % 3 == 0 ? bytes.size() : 1500);
      const std::size_t offset =
          i % 3 == 2 ? random() % reach : bytes.size() - 1 - random() % reach;
      damages.push_back({i % 2 == 0 ? Damage::flip : Damage::cut, file, offset});
    }
  }
  return damages;
}

Files damaged(Files files, const Damage& damage) {
  if (damage.kind == Damage::flip) files[damage.file][damage.offset] ^= 1 << damage.offset % 8;
  if (damage.kind == Damage::cut) files[damage.file].resize(damage.offset);
  if (damage.kind == Damage::remove) files.erase(damage.file);
  return files;
}

// What became of each damaged store.
struct Tally {
  std::size_t unharmed = 0;
  std::size_t salvaged_whole = 0;
  std::size_t salvaged_older = 0;
  std::size_t lost = 0;
};

class DamagedStore {
 public:
  DamagedStore(const Files& files, const std::vector<std::uint64_t>& expected)
      : files_(files), expected_(expected) {
    for (const auto& [name, bytes] : files) dir_.write(("store" / name).string(), bytes);
  }

  bool reads_right() const {
    const auto failure = failure_of([&] { EXPECT_EQ(fingerprint(path_), expected_.back()); });
    // One bit can turn the stamp's format into a later one.
    expect_at_most(failure, {ErrorCode::damaged, ErrorCode::newer_format});
    EXPECT_TRUE(!failure || failure_of([&] { verify(path_); })) << "verify missed it";
    return !failure;
  }

  void salvage_into(Tally& tally) const {
    const auto failure = failure_of([&] {
      const std::size_t generation = salvage(path_, dir_ / "new").generation;
      EXPECT_EQ(fingerprint(dir_ / "new"), expected_.at(generation));
      ++(generation + 1 == expected_.size() ? tally.salvaged_whole : tally.salvaged_older);
    });
    expect_at_most(failure, {ErrorCode::damaged});
    tally.lost += failure.has_value();
  }

  // A writer that refuses the store must leave it for a salvage.
  void expect_writer_right_or_harmless() const {
    std::unique_ptr<storage::Store> store;
    auto failure = failure_of([&] {
      store = storage::Store::open(path_, {true, FileFault::none()});
    });
    if (failure) {
      EXPECT_TRUE(storage::files_in(path_) == files_) << failure->what();
    } else {
      failure = failure_of([&] { EXPECT_EQ(fingerprint(*store->current()), expected_.back()); });
    }
    expect_at_most(failure, {ErrorCode::damaged, ErrorCode::newer_format});
  }

 private:
  const Files& files_;
  const std::vector<std::uint64_t>& expected_;
  TempDir dir_;
  fs::path path_ = dir_ / "store";
};

TEST(Damage, ToAnyFileGivesTheRightDataOrAnError) {
  // It ends with runs in files of their own, in shared tables and in the log.
  const auto steps = storage::script({40000, 300, 300, 300, 300});
  const auto expected = storage::fingerprints(steps);
  const TempDir dir;
  storage::play({steps.begin(), steps.begin() + 2}, dir.path());
  storage::play(steps, dir.path());
  const Files files = storage::files_in(dir.path());

  Tally tally;
  const auto damages = damages_to(files, long_mode() ? 120 : 2);
  at_points(damages.size(), damages.size(), [&](std::size_t i) {
    const Damage& damage = damages[i];
    SCOPED_TRACE(fmt::format("damage {} to {} at {}", int{damage.kind}, damage.file.string(),
                             damage.offset));
    const Files spoilt = damaged(files, damage);
    const DamagedStore store(spoilt, expected);
    if (store.reads_right()) {
      ++tally.unharmed;
    } else {
      store.salvage_into(tally);
    }
    store.expect_writer_right_or_harmless();
  });
  EXPECT_GT(tally.salvaged_whole, 0);
  EXPECT_GT(tally.salvaged_older, 0);
  if (long_mode()) {
    fmt::print("{} files: {} unharmed, {} salvaged whole, {} salvaged older, {} lost\n",
               files.size(), tally.unharmed, tally.salvaged_whole, tally.salvaged_older,
               tally.lost);
  }
}

}  // namespace
}  // namespace sheaf::test
