// The real command, killed or kept short of files and memory.
#include <spawn.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <thread>

#include "sheaf/maintenance.h"
#include "storage/rocks/folder.h"
#include "tests/durability/trials.h"
#include "tests/storage/script.h"

namespace sheaf::test {
namespace {

namespace fs = std::filesystem;
using storage::fingerprint;

class Process {
 public:
  // The shell runs `setup`, and then becomes the command.
  explicit Process(std::vector<std::string> arguments, const std::string& setup = ":") {
    arguments.insert(arguments.begin(),
                     {"sh", "-c", setup + R"(; exec "$0" --quiet "$@" >/dev/null)", SHEAF_COMMAND});
    std::vector<char*> pointers;
    pointers.reserve(arguments.size() + 1);
    for (std::string& argument : arguments) pointers.push_back(argument.data());
    pointers.push_back(nullptr);
    if (posix_spawnp(&id_, "sh", nullptr, nullptr, pointers.data(), environ) != 0) {
      throw std::runtime_error("cannot start sh");
    }
  }
  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;
  ~Process() { kill(); }

  bool runs() { return !reap(WNOHANG); }
  bool succeeds() { return reap(0) && status_ == 0; }
  std::size_t peak_bytes() const { return usage_.ru_maxrss * 1024; }

  // Whether it was still running.
  bool kill() {
    if (runs()) ::kill(id_, SIGKILL);
    return reap(0) && WIFSIGNALED(status_) && WTERMSIG(status_) == SIGKILL;
  }

 private:
  bool reap(int options) {
    return ended_ = ended_ || wait4(id_, &status_, options, &usage_) == id_;
  }

  pid_t id_ = 0;
  bool ended_ = false;
  int status_ = 0;
  rusage usage_{};
};

std::uint64_t acknowledged(const fs::path& store) {
  std::uint64_t generation = 0;
  failure_of([&] { generation = storage::Folder(store).read_stamp().generation; });
  return generation;
}

class Command : public testing::Test {
 protected:
  std::vector<std::string> job(const std::string& stage, const fs::path& store) const {
    return {stage, store, dir / "a.txt", dir / "b.txt", "--tokenized", "--checkpoint-every",
            "1500"};
  }

  void SetUp() override {
    dir.write("a.txt", random_text(1200, 1));
    dir.write("b.txt", random_text(800, 2));
  }

  // Kills it after 0 to 5 more checkpoints and a moment, again and again until it gets through.
  std::size_t run_through_kills(const std::string& stage, const fs::path& store) {
    for (std::size_t kills = 0;; ++kills) {
      const std::uint64_t goal = acknowledged(store) + random_() % 6;
      Process process(job(stage, store));
      while (process.runs() && acknowledged(store) < goal) {
        std::this_thread::sleep_for(std::chrono::milliseconds(1));
      }
      std::this_thread::sleep_for(std::chrono::microseconds(random_() % 40000));
      const std::uint64_t least = acknowledged(store);
      if (!process.kill()) {
        EXPECT_TRUE(process.succeeds());
        return kills;
      }
      EXPECT_GE(is_store(store) ? verify(store).info.generation : 0, least);
    }
  }

  const TempDir dir;

 private:
  std::mt19937_64 random_{static_cast<std::uint64_t>(GTEST_FLAG_GET(random_seed))};
};

TEST_F(Command, KilledAtRandomMomentsEndsWithTheUnbrokenResult) {
  std::size_t kills = 0;
  for (const std::string stage : {"count", "sections"}) {
    ASSERT_TRUE(Process(job(stage, dir / "unbroken")).succeeds());
    for (int run = 0; run < (long_mode() ? 20 : 1); ++run) {
      const fs::path store = dir / std::to_string(run);
      kills += run_through_kills(stage, store);
      ASSERT_EQ(fingerprint(store), fingerprint(dir / "unbroken")) << stage;
    }
  }
  EXPECT_GT(kills, 0);
  if (long_mode()) fmt::print("{} kills\n", kills);
}

TEST_F(Command, LosesNothingWithSixtyFourOpenFiles) {
  for (const std::string stage : {"count", "sections"}) {
    ASSERT_TRUE(Process(job(stage, dir / "free")).succeeds());
    ASSERT_TRUE(Process(job(stage, dir / "limited"), "ulimit -n 64").succeeds());
  }
  EXPECT_TRUE(Process({"verify", dir / "limited"}, "ulimit -n 64").succeeds());
  EXPECT_EQ(fingerprint(dir / "limited"), fingerprint(dir / "free"));
}

TEST_F(Command, TakesOneWordWithAMillionPartnersInBoundedMemory) {
  std::string text;
  for (int i = 0; i < 1'000'000; ++i) text += fmt::format("hub w{}\n", i);
  Process count({"count", dir / "store", dir.write("hub.txt", text), "--tokenized"});
  ASSERT_TRUE(count.succeeds());
  Process partners({"pairs", dir / "store", "hub"});
  ASSERT_TRUE(partners.succeeds());
  EXPECT_EQ(verify(dir / "store").info.pairs, 1'000'000);
  EXPECT_LT(std::max(count.peak_bytes(), partners.peak_bytes()), 1'000'000'000);
  if (long_mode()) fmt::print("{} bytes at the peak\n", count.peak_bytes());
}

}  // namespace
}  // namespace sheaf::test
