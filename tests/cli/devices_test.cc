// Finding drivers and choosing a device, with the drivers of drivers/ under NVIDIA's name.

#include <fmt/format.h>

#include "tests/cli/process.h"

namespace sheaf::test {
namespace {

class Devices : public CommandTest {
 protected:
  Devices() { dir_.write("a.txt", "New York is big."); }

  static std::string with_driver(std::string_view name) {
    return fmt::format(
        "unset SHEAF_DEVICE; "
        "export LD_LIBRARY_PATH=$BUILD/drivers/{}${{LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}}; ",
        name);
  }
  static std::string with_gpus(std::string_view names) {
    return fmt::format("{}export MOCK_GPUS='{}'; ", with_driver("mock"), names);
  }
  static constexpr auto kNoIcdFiles = "mkdir -p vendors; export OCL_ICD_VENDORS=$PWD/vendors/; ";
  static constexpr auto kListMocks = "sheaf devices | awk '$1 == \"Mock\" { print $2 }' | xargs";

  // What a count that must succeed says of the GPUs that it does not use.
  std::string passed_over(std::string_view gpus, const std::string& flags = "") {
    return out(
        with_gpus(gpus) + "rm -rf s; sheaf count s a.txt " + flags +
        " 2>err >/dev/null && sheaf pairs s new | grep -q york && sed -n '/not using/p' err");
  }
};

TEST_F(Devices, ADriverWithoutAnIcdFileRunsTheKernels) {
  if (!std::filesystem::exists(build_folder() / "drivers/pocl")) GTEST_SKIP() << "PoCL is absent";
  const Outcome counted = run(with_driver("pocl") + kNoIcdFiles + "sheaf count s a.txt");
  EXPECT_EQ(counted.code, 0) << counted.err;
  EXPECT_THAT(counted.err, HasSubstr("Portable Computing Language"));
  EXPECT_THAT(out("sheaf pairs s new"), HasSubstr("york"));
}

TEST_F(Devices, ADriverIsListedOnceWithOrWithoutItsIcdFile) {
  const std::string setting = with_gpus("Discrete") + kNoIcdFiles;
  EXPECT_EQ(out(setting + kListMocks), "Discrete\n");
  EXPECT_EQ(out(setting + "echo libnvidia-opencl.so.1 >vendors/nvidia.icd; " + kListMocks),
            "Discrete\n");
}

TEST_F(Devices, WithoutAnyAStoreCanStillBeRead) {
  out("sheaf count s a.txt");
  const std::string none = with_gpus("") + kNoIcdFiles;
  EXPECT_TRUE(fails(1, none + "sheaf count new a.txt", "pocl-opencl-icd"));
  EXPECT_TRUE(fails(1, none + "sheaf devices", "pocl-opencl-icd"));
  EXPECT_FALSE(exists("new"));
  out(none +
      "sheaf info s && sheaf pairs s york && sheaf export s && sheaf verify s && "
      "sheaf snapshot s t && sheaf tokenize a.txt");
}

TEST_F(Devices, DiscreteGpusComeFirstAndUnusableOnesLast) {
  EXPECT_EQ(out(with_gpus("Integrated Discrete Larger Clover") + kListMocks),
            "Larger Discrete Integrated Clover\n");
}

TEST_F(Devices, AGpuThatIsPassedOverIsNamedWithTheReason) {
  EXPECT_THAT(passed_over("Clover"), HasSubstr("Clover: its driver has no OpenCL C 1.2"));
  EXPECT_THAT(passed_over("Single"), HasSubstr("Single: it has no double precision"));
  EXPECT_THAT(passed_over("Narrow"), HasSubstr("Narrow: it has no 64-bit atomics"));
  EXPECT_THAT(passed_over("Busy"), HasSubstr("Busy: OpenCL failed with status -2"));
  EXPECT_EQ(passed_over(""), "");
}

TEST_F(Devices, EachGpuIsTriedInTurnAndOneLineTellsOfAll) {
  EXPECT_EQ(passed_over("Integrated Discrete"),
            "not using Discrete: it cannot build the kernels; "
            "nor Integrated: it cannot build the kernels\n");
}

TEST_F(Devices, TheUsersChoiceIsNeverReplaced) {
  const std::string count = with_gpus("Busy Single") + "sheaf count s a.txt --device ";
  EXPECT_TRUE(fails(1, count + "MOCK:single", "cannot run on Single: it has no double precision"));
  const Outcome busy = run(count + "busy");
  EXPECT_EQ(busy.code, 1);
  EXPECT_THAT(busy.err, HasSubstr("OpenCL failed with status -2"));
  EXPECT_FALSE(exists("s"));
  EXPECT_EQ(passed_over("Discrete", "--device portable:"), "");
}

}  // namespace
}  // namespace sheaf::test
