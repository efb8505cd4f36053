#include "gpu/device.h"

#include <fmt/format.h>
#include <sys/wait.h>
#include <unistd.h>

#include <atomic>
#include <csignal>
#include <cstdlib>

#include "base/environment.h"
#include "gpu/device_parts.h"
#include "gpu/primitives.h"
#include "tests/support/support.h"

namespace sheaf::gpu {
namespace {

using test::throws;
using ::testing::ElementsAre;

// Sets or unsets an environment variable until the end of the scope.
class Variable {
 public:
  Variable(const char* name, const char* value) : name_(name) {
    if (const char* before = std::getenv(name)) before_ = before;
    set(value);
  }
  Variable(const Variable&) = delete;
  Variable& operator=(const Variable&) = delete;
  ~Variable() { set(before_ ? before_->c_str() : nullptr); }

 private:
  void set(const char* value) const { value ? setenv(name_, value, 1) : unsetenv(name_); }

  const char* name_;
  std::optional<std::string> before_;
};

TEST(DeviceFailure, DoesNotAdviseRunningAgain) {
  Device device({.fault = [](Operation operation) { return operation == Operation::launch; }});
  EXPECT_TRUE(throws(ErrorCode::device_failure, "likely to meet it again; choose another device",
                     [&] { iota(device, 3); }));
}

// Whether a small program has to be built from its source.
bool compiles(const Device& device, bool puts_off_binary = false) {
  bool has_compiled = false;
  const BuiltProgram built = ProgramCache(device.parts().queue)
                                 .build({.text = "kernel void one(global int* a) { *a = 1; }",
                                         .puts_off_binary = puts_off_binary,
                                         .before_compiling = [&] { has_compiled = true; }});
  EXPECT_EQ(built.program.getInfo<CL_PROGRAM_KERNEL_NAMES>(), "one");
  return has_compiled;
}

TEST(ProgramCache, ReplacesADamagedEntry) {
  const Device device;
  const test::TempDir folder;
  const Variable variable("SHEAF_CACHE_DIR", folder.path().c_str());
  ASSERT_TRUE(compiles(device));
  EXPECT_FALSE(compiles(device));
  const auto entry = std::filesystem::directory_iterator(folder.path())->path();
  const std::string whole = test::read_file(entry);
  std::string flipped = whole;
  flipped[whole.size() / 2] ^= 1;
  for (const std::string& damaged : {whole.substr(0, whole.size() / 2), flipped, std::string()}) {
    folder.write(entry.filename().string(), damaged);
    EXPECT_TRUE(compiles(device));
    EXPECT_FALSE(compiles(device));
  }
}

TEST(Context, ServesLaterDevicesUnlessTheyAreIsolated) {
  const auto context_of = [](const Device& device) { return device.parts().queue->context(); };
  const cl::Context first = context_of(Device());
  Device second, third({.isolated = true});
  EXPECT_EQ(context_of(second)(), first());
  EXPECT_NE(context_of(third)(), first());
  for (Device* device : {&second, &third}) {
    EXPECT_THAT(device->download(iota(*device, 2)), ElementsAre(0, 1));
  }
}

TEST(ProgramCache, CanPutABinaryOffUntilTheSecondBuild) {
  const Device device;
  const test::TempDir folder;
  const Variable variable("SHEAF_CACHE_DIR", folder.path().c_str());
  for (const bool expected : {true, true, false})
    EXPECT_EQ(compiles(device, /*puts_off_binary=*/true), expected);
}

TEST(ProgramCache, BuildsOnceForAllDevicesOfAProcess) {
  const Variable variable("SHEAF_CACHE_DIR", "");
  int builds = 0;
  for (int run = 0; run < 2; ++run) {
    Device device({.compiling = [&] { ++builds; }});
    EXPECT_THAT(device.download(iota(device, 2)), ElementsAre(0, 1));
    EXPECT_EQ(builds, 1);
  }
}

TEST(ProgramCache, TakesAnEmptyOrRelativeFolderAsUnset) {
  const Device first;  // The driver reads these variables too, and only once.
  const test::TempDir folder;
  const auto before = std::filesystem::current_path();
  std::filesystem::current_path(folder.path());
  const auto caches_with = [](const char* cache_home, const char* home) {
    const Variable own("SHEAF_CACHE_DIR", nullptr), xdg("XDG_CACHE_HOME", cache_home),
        user("HOME", home);
    Device device;
    device.download(iota(device, 3));
    std::vector<std::string> caches;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(".")) {
      if (entry.path().filename() == "sheaf") caches.push_back(entry.path());
    }
    for (const std::string& cache : caches) std::filesystem::remove_all(cache);
    return caches;
  };
  for (const auto& [value, home] : {std::pair{"", "one"}, {"relative", "two"}}) {
    EXPECT_THAT(caches_with(value, (folder / home).c_str()),
                ElementsAre(fmt::format("./{}/.cache/sheaf", home)));
    EXPECT_THAT(caches_with(value, value), ElementsAre());
  }
  EXPECT_THAT(caches_with((folder / "xdg").c_str(), ""), ElementsAre("./xdg/sheaf"));
  std::filesystem::current_path(before);
}

TEST(TemporaryFolder, TakesAnEmptyOrRelativeOneAsUnset) {
  for (const auto& [value, expected] : {std::pair{"", "/tmp"}, {"here", "/tmp"}, {"/a", "/a"}}) {
    const Variable variable("TMPDIR", value);
    EXPECT_EQ(temporary_folder(), expected);
  }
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
