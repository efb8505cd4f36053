// Faults of the file system and of the device, against an engine that reads files.
#include "engine/state/core.h"
#include "sheaf/maintenance.h"
#include "tests/durability/power_cuts.h"
#include "tests/durability/trials.h"
#include "tests/storage/script.h"

namespace sheaf::test {
namespace {

namespace fs = std::filesystem;
using detail::Seams;
using storage::fingerprint;

Engine open(const fs::path& store, Seams seams) {
  if (!seams.file_system) seams.file_system = FileFault::none();
  return Engine(std::make_unique<detail::Core>(store, OpenOptions{}, seams));
}

// Counts pairs and then sections, with checkpoints in the middle of files. The store has a basis of
// MI after the first file, and stored values beside it during the second.
class Job {
 public:
  void run(Engine& engine) const {
    const FileOptions options{.text = {.tokenized = true}, .checkpoint_tokens = 500};
    for (const auto& input : inputs_) engine.count_files({input}, options);
    engine.count_sections_in_files({inputs_.front()}, {.files = options});
  }

  void run(const fs::path& store, const Seams& seams = {}) const {
    Engine engine = open(store, seams);
    run(engine);
    engine.close();
  }

  // Keeps the result, for the broken runs to equal.
  void run_unbroken(const Seams& seams) {
    run(root() / "store", seams);
    const Info info = verify(root() / "store").info;
    ASSERT_TRUE(info.generation > 3 && info.sections > 0);
    expected_ = fingerprint(root() / "store");
  }

  const fs::path& root() const { return unbroken_.path(); }

  // Goes on with the engine that met the fault, if it is there, and otherwise with a new one.
  void expect_rerun_ends_the_same(const fs::path& store, std::optional<Engine> engine = {}) const {
    if (is_store(store)) verify(store);
    if (!engine) engine = open(store, {});
    // The failure of a write in the background may be reported only now.
    if (failure_of([&] { run(*engine); })) run(*engine);
    engine->close();
    EXPECT_EQ(fingerprint(store), expected_);
    verify(store);
  }

  // Returns the engine, if it opened and is to be kept.
  std::optional<Engine> run_into_fault(const fs::path& store, const Seams& seams, bool keep,
                                       const std::vector<ErrorCode>& codes) {
    std::optional<Engine> engine;
    const auto failure = failure_of([&] { run(engine.emplace(open(store, seams))); });
    expect_at_most(failure, codes);
    failures_ += failure.has_value();
    if (!keep) engine.reset();
    return engine;
  }

  std::size_t failures() const { return failures_; }

 private:
  TempDir texts_;
  TempDir unbroken_;
  Paths inputs_{texts_.write("a.txt", random_text(60, 1)),
                texts_.write("b.txt", random_text(50, 2))};
  std::uint64_t expected_ = 0;
  std::size_t failures_ = 0;
};

class EngineFileFaults : public testing::TestWithParam<FileFault::Kind> {};

TEST_P(EngineFileFaults, GiveATypedErrorAndARerunEndsTheSame) {
  Job job;
  FileFault never(GetParam(), SIZE_MAX);
  job.run_unbroken({never.file_system()});
  at_points(never.operations(), 4, [&](std::size_t nth) {
    const TempDir dir;
    FileFault fault(GetParam(), nth);
    auto engine = job.run_into_fault(dir / "store", {fault.file_system()},
                                     GetParam() != FileFault::for_good, {code_of(GetParam())});
    fault.heal();
    job.expect_rerun_ends_the_same(dir / "store", std::move(engine));
  });
  EXPECT_GT(job.failures(), 0);
}

INSTANTIATE_TEST_SUITE_P(Engine, EngineFileFaults, each_file_fault(), name_of_fault);

TEST(Engine, ResumesAfterAPowerCutAtAnyPoint) {
  Job job;
  PowerCuts cuts(job.root());
  job.run_unbroken({cuts.file_system()});
  at_points(cuts.size(), 6, [&](std::size_t cut) {
    const TempDir dir;
    cuts.replay(cut, dir.path());
    job.expect_rerun_ends_the_same(dir / "store");
  });
}

// The operation that fails, and whether it does so for good.
class DeviceFaults : public testing::TestWithParam<std::tuple<gpu::Operation, bool>> {};

TEST_P(DeviceFaults, GiveATypedErrorAndARerunEndsTheSame) {
  const gpu::Operation failing = std::get<0>(GetParam());
  const bool for_good = std::get<1>(GetParam());
  std::atomic<std::size_t> seen = 0;
  std::atomic<std::size_t> nth = SIZE_MAX;
  const Seams seams{.device_fault = [&](gpu::Operation operation) {
    if (operation != failing) return false;
    const std::size_t index = seen++;
    return for_good ? index >= nth : index == nth;
  }};
  Job job;
  job.run_unbroken(seams);
  at_points(seen, 5, [&](std::size_t point) {
    const TempDir dir;
    seen = 0;
    nth = point;
    auto engine = job.run_into_fault(dir / "store", seams, !for_good,
                                     {ErrorCode::out_of_memory, ErrorCode::device_failure});
    nth = SIZE_MAX;
    job.expect_rerun_ends_the_same(dir / "store", std::move(engine));
  });
  EXPECT_GT(job.failures(), 0);
}

std::string name_of(const testing::TestParamInfo<DeviceFaults::ParamType>& fault) {
  const auto [operation, for_good] = fault.param;
  return std::string(operation == gpu::Operation::launch ? "Launch" : "Allocation") +
         (for_good ? "ForGood" : "Once");
}

INSTANTIATE_TEST_SUITE_P(Engine, DeviceFaults,
                         testing::Combine(testing::Values(gpu::Operation::allocate,
                                                          gpu::Operation::launch),
                                          testing::Bool()),
                         name_of);

}  // namespace
}  // namespace sheaf::test
