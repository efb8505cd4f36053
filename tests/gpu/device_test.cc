#include "gpu/device.h"

#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <cstdlib>
#include <fstream>

#include "gpu/primitives.h"
#include "tests/support/support.h"

namespace sheaf::gpu {
namespace {

using test::throws;

TEST(DeviceChoice, MatchesEitherSideInAnyCase) {
  const std::vector<DeviceInfo> devices{{.platform = "NVIDIA CUDA", .name = "H200"},
                                        {.platform = "Portable Computing", .name = "cpu-zen"}};
  EXPECT_EQ(choose_among(devices, ""), 0);
  EXPECT_EQ(choose_among(devices, ":"), 0);
  EXPECT_EQ(choose_among(devices, "portable:"), 1);
  EXPECT_EQ(choose_among(devices, ":ZEN"), 1);
  EXPECT_EQ(choose_among(devices, "zen"), 1);
  EXPECT_TRUE(
      throws(ErrorCode::no_device, "sheaf devices", [&] { choose_among(devices, "nvidia:zen"); }));
}

TEST(DeviceChoice, SaysWhatIsMissing) {
  EXPECT_TRUE(throws(ErrorCode::no_device, "pocl-opencl-icd", [] { choose_among({}, ""); }));
  EXPECT_EQ(missing_features("cl_khr_fp64 cl_khr_int64_base_atomics"), "");
  EXPECT_THAT(missing_features("cl_khr_fp64"), ::testing::HasSubstr("64-bit atomics"));
  const std::vector<DeviceInfo> devices{
      {.name = "Iris", .unusable = missing_features("cl_khr_int64_base_atomics")}};
  EXPECT_TRUE(throws(ErrorCode::no_device, "Iris: it has no double precision",
                     [&] { choose_among(devices, ""); }));
}

TEST(DeviceMemory, ColumnsLeaveAndComeBackWithinTheBudget) {
  Device device({.budget = 64 << 10});
  std::vector<Column<std::uint64_t>> columns;
  for (std::uint64_t i = 0; i < 20; ++i) {
    columns.emplace_back(device.upload(std::vector<std::uint64_t>(2000, i), "test"));
  }
  for (std::uint64_t i = 0; i < 20; ++i) {
    EXPECT_THAT(columns[i].read(1990, 10), ::testing::Each(i));
    EXPECT_EQ(device.download(columns[i].load()), std::vector<std::uint64_t>(2000, i));
  }
  EXPECT_LE(device.peak_memory(), 64 << 10);
}

TEST(DeviceMemory, RunningOutSaysWhereTheMemoryWent) {
  Device device({.budget = 64 << 10});
  const auto held = device.allocate<char>(48 << 10, "the table");
  EXPECT_TRUE(throws(ErrorCode::out_of_memory,
                     "80.0 KiB (32.0 KiB for sorting, 48.0 KiB for the table)",
                     [&] { device.allocate<char>(32 << 10, "sorting"); }));
}

TEST(ProgramCache, ReplacesADamagedEntry) {
  const test::TempDir cache;
  setenv("SHEAF_CACHE_DIR", cache.path().c_str(), 1);
  const auto works = [] {
    Device device;
    return device.download(iota(device, 3)) == std::vector<std::uint64_t>{0, 1, 2};
  };
  ASSERT_TRUE(works());
  const auto entry = std::filesystem::directory_iterator(cache.path())->path();
  const std::string whole = test::read_file(entry);
  const auto written = std::filesystem::last_write_time(entry);
  EXPECT_TRUE(works());
  EXPECT_EQ(std::filesystem::last_write_time(entry), written);

  std::string flipped = whole;
  flipped[whole.size() / 2] ^= 1;
  for (const std::string& damaged : {whole.substr(0, whole.size() / 2), flipped, std::string()}) {
    std::ofstream(entry, std::ios::binary) << damaged;
    EXPECT_TRUE(works());
    EXPECT_NE(test::read_file(entry), damaged);
  }
  unsetenv("SHEAF_CACHE_DIR");
}

volatile std::sig_atomic_t signals_caught = 0;

[[noreturn]] void exit_with_signals_caught_after_a_kernel() {
  const std::vector<int> caught{SIGINT, SIGTERM, SIGUSR1, SIGUSR2, SIGXCPU};
  for (const int number : caught) {
    std::signal(number, [](int) { signals_caught = signals_caught + 1; });
  }
  std::signal(SIGXFSZ, SIG_IGN);
  Device device;
  device.download(iota(device, 3));
  const bool ignored = std::signal(SIGXFSZ, SIG_IGN) == SIG_IGN;
  for (const int number : caught) std::raise(number);
  _exit(ignored ? signals_caught : 0);
}

TEST(Signals, TheHostsHandlersOutlastTheDriversLoading) {
  GTEST_FLAG_SET(death_test_style, "threadsafe");  // A new process, in which no driver has loaded.
  EXPECT_EXIT(exit_with_signals_caught_after_a_kernel(), ::testing::ExitedWithCode(5), "");
}

TEST(Fork, AChildIsRefusedInsteadOfHanging) {
  Device device;
  const pid_t child = fork();
  if (child == 0) {
    const bool refused = throws(ErrorCode::forked, "fork", [&] { iota(device, 3); }) &&
                         throws(ErrorCode::forked, "fork", [] { Device(); });
    _exit(refused ? 0 : 1);
  }
  int status = -1;
  waitpid(child, &status, 0);
  EXPECT_EQ(status, 0);
}

}  // namespace
}  // namespace sheaf::gpu
