#include <sys/wait.h>
#include <unistd.h>

#include <thread>

#include "sheaf/engine.h"
#include "sheaf/kernel.h"
#include "tests/support/support.h"

namespace sheaf {
namespace {

using test::throws;
using ::testing::ElementsAre;
using Doubles = std::vector<double>;

constexpr std::string_view kSource = R"(
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
kernel void add(global double* sum, global const double* a, constant double* b, unsigned long n) {
  if (get_global_id(0) < n) sum[get_global_id(0)] = a[get_global_id(0)] + b[get_global_id(0)];
}
kernel void scale_and_add(global double* values, float factor, uchar term) {
  values[get_global_id(0)] = values[get_global_id(0)] * factor + term;
}
kernel void row_share(global double* share, global const ulong* keys, global const double* counts,
                      global const double* left_sums) {
  const size_t i = get_global_id(0);
  share[i] = counts[i] / left_sums[keys[i] >> 32];
}
kernel void uses_local(global int* out, local int* scratch) {}
)";

Doubles doubles(const HostVector& vector) { return std::get<Doubles>(vector); }

class UserKernels : public ::testing::Test {
 protected:
  static const KernelQueue& queue() {
    static const auto* shared = new KernelQueue(KernelQueue::open());
    return *shared;
  }
  Program open(std::string_view name, std::string_view text) const {
    return Program::open(dir_.write(name, text).string(), queue());
  }
  auto refuses(std::string_view part, std::string_view kernel,
               const std::vector<KernelArgument>& arguments,
               std::optional<std::size_t> work_size = {}) const {
    KernelFuture future = program_.submit(kernel, arguments, work_size);
    return throws(ErrorCode::invalid_argument, part, [&] { future.get(); });
  }

  const test::TempDir dir_;
  const Program program_ = open("test.cl", kSource);
  const std::string file_ = (dir_ / "test.cl").string();
  const Doubles a_{1, 2, 3};
};

TEST_F(UserKernels, TheShortestVectorSetsTheWorkSizeAndTheLastInteger) {
  const Doubles longer{10, 20, 30, 40};
  EXPECT_THAT(doubles(program_.submit("add", {Output{}, a_, longer}).get().at(0)),
              ElementsAre(11, 22, 33));
  EXPECT_THAT(doubles(program_.submit("add", {longer, a_, a_, 2}).get().at(0)),
              ElementsAre(2, 4, 30, 40));
  EXPECT_THAT(doubles(program_.submit("add", {Output{}, a_, Doubles{}}).get().at(0)),
              ElementsAre());
}

TEST_F(UserKernels, DescribesAndChecksFromSourceAndFromTheCache) {
  // The comment is new to every cache, so the first load compiles and the second does not.
  const std::string text = "// " + dir_.path().string() + std::string(kSource);
  const Engine engine = Engine::in_memory();
  for (int load = 0; load < 2; ++load) {
    const Program program =
        Program::open(dir_.write("fresh.cl", text).string(), KernelQueue::open(engine));
    ASSERT_EQ(program.kernels().size(), 4);
    const KernelDescription& add = program.kernels()[0];
    EXPECT_EQ(add.name, "add");
    ASSERT_EQ(add.parameters.size(), 4);
    EXPECT_EQ(add.parameters[0].name, "sum");
    EXPECT_EQ(add.parameters[0].declared_type, "double*");
    EXPECT_EQ(add.parameters[0].role, ParameterRole::output);
    EXPECT_EQ(add.parameters[1].role, ParameterRole::input);
    EXPECT_EQ(add.parameters[2].role, ParameterRole::input);
    EXPECT_EQ(add.parameters[3].role, ParameterRole::scalar);
    EXPECT_EQ(add.parameters[3].type, NumberType::u64);
    EXPECT_TRUE(throws(ErrorCode::invalid_argument, "vector of double, not of float", [&] {
      program.submit("add", {Output{}, a_, std::vector<float>{1}}).get();
    }));
  }
}

TEST_F(UserKernels, RefusesCallsThatDoNotFitTheDescription) {
  EXPECT_TRUE(refuses("takes 4 arguments, not 2", "add", {a_, a_}));
  EXPECT_TRUE(refuses("`a` takes a vector", "add", {a_, 1, a_}));
  EXPECT_TRUE(refuses("`n` takes a number", "add", {a_, a_, a_, a_}));
  EXPECT_TRUE(refuses("`a` is not an output", "add", {a_, Output{}, a_}));
  EXPECT_TRUE(refuses("`n` cannot hold -1", "add", {a_, a_, a_, -1}));
  EXPECT_TRUE(refuses("`term` cannot hold 256", "scale_and_add", {a_, 1, 256}));
  EXPECT_TRUE(refuses("`term` cannot hold 0.5", "scale_and_add", {a_, 1, 0.5}));
  EXPECT_TRUE(refuses("`factor` cannot hold", "scale_and_add", {a_, 1e300, 1}));
  EXPECT_TRUE(refuses("needs a work size", "scale_and_add", {Output{}, 1, 1}));
  EXPECT_TRUE(refuses("as long as the work size", "add", {Output{}, a_, a_}, 4));
  EXPECT_TRUE(refuses("`b` is empty", "add", {Output{}, a_, Doubles{}}, 3));
  EXPECT_TRUE(refuses("`scratch` must be", "uses_local", {std::vector<int>{1}, Output{}}));
  EXPECT_TRUE(throws(ErrorCode::not_found, "it has add, row_share",
                     [&] { program_.submit("sub", {a_}).get(); }));
}

TEST_F(UserKernels, CallsRunInOrderOnAVectorThatStaysOnTheDevice) {
  const DeviceVector values = queue().upload(a_);
  for (int bit : {1, 0, 1, 1}) program_.submit("scale_and_add", {values, 2, bit});
  EXPECT_THAT(doubles(values.read()), ElementsAre(16 + 11, 32 + 11, 48 + 11));
}

TEST_F(UserKernels, SeveralThreadsLoseNoCall) {
  const DeviceVector total = queue().zeros(NumberType::f64, 3);
  std::vector<std::jthread> threads(4);
  for (std::jthread& thread : threads) {
    thread = std::jthread([&] {
      for (int i = 0; i < 100; ++i) {
        KernelFuture future = program_.submit("scale_and_add", {total, 1, 1});
        if (i % 3 == 0) future.get();
      }
    });
  }
  threads.clear();
  EXPECT_THAT(doubles(total.read()), ElementsAre(400, 400, 400));
}

TEST_F(UserKernels, ACallRunsWithoutAnyoneWaitingForIt) {
  const KernelFuture future = program_.submit("add", {Output{}, a_, a_});
  for (int i = 0; i < 60'000 && !future.ready(); ++i) usleep(1000);
  EXPECT_TRUE(future.ready());
}

TEST_F(UserKernels, ReadingWithNothingPendingIsAnError) {
  KernelFuture future;
  EXPECT_TRUE(throws(ErrorCode::not_ready, "no call is pending", [&] { future.get(); }));
  future = program_.submit("add", {Output{}, a_, a_});
  future.get();
  EXPECT_TRUE(throws(ErrorCode::not_ready, "no call is pending", [&] { future.get(); }));
}

TEST_F(UserKernels, AFailureThatNobodyReadComesOutOfItsVector) {
  const DeviceVector values = queue().upload(a_);
  program_.submit("scale_and_add", {values, 2, -1});
  EXPECT_TRUE(throws(ErrorCode::invalid_argument, "cannot hold", [&] { values.read(); }));
  EXPECT_EQ(doubles(values.read()), a_);

  const DeviceVector huge = queue().zeros(NumberType::f64, std::size_t{1} << 50);
  EXPECT_TRUE(throws(ErrorCode::out_of_memory, "", [&] { huge.read(); }));
}

TEST_F(UserKernels, OpensByUrl) {
  const DeviceInfo device = queue().device();
  const std::string url = "opencl://" + device.platform.substr(1, 4) + ":" + file_;
  const Program own = Program::open(url);
  EXPECT_EQ(own.kernels().size(), 4);
  EXPECT_TRUE(refuses("another queue", "scale_and_add", {own.queue().upload(a_), 1, 1}));

  const std::string relative = "opencl://:/./" + std::filesystem::relative(file_).string();
  EXPECT_EQ(Program::open(relative, queue()).kernels().size(), 4);
  const std::string elsewhere = "opencl://:abacus" + file_;
  EXPECT_TRUE(throws(ErrorCode::no_device, "abacus", [&] { Program::open(elsewhere).kernels(); }));
  EXPECT_TRUE(
      throws(ErrorCode::conflict, "abacus", [&] { Program::open(elsewhere, queue()).kernels(); }));
  EXPECT_TRUE(
      throws(ErrorCode::invalid_argument, "URL", [&] { Program::open("cuda://" + file_); }));
  EXPECT_TRUE(
      throws(ErrorCode::not_found, "test.cl2", [&] { Program::open(file_ + "2", queue()); }));
}

TEST_F(UserKernels, AFailedBuildCarriesItsLog) {
  const Program broken = open("broken.cl", "kernel void f(global int* a) { a[0] = no_such_name; }");
  EXPECT_TRUE(throws(ErrorCode::compile, "no_such_name", [&] { broken.kernels(); }));
  EXPECT_TRUE(throws(ErrorCode::compile, "broken.cl", [&] { broken.submit("f", {a_}).get(); }));
  EXPECT_TRUE(throws(ErrorCode::compile, "SPIR-V", [&] { open("a.spv", "junk").kernels(); }));
  EXPECT_TRUE(throws(ErrorCode::compile, "a.clcpp", [&] { open("a.clcpp", "junk").kernels(); }));
}

TEST_F(UserKernels, AChangeInAnIncludedFileTakesEffect) {
  for (const int value : {1, 2}) {
    dir_.write("value.h", "#define VALUE " + std::to_string(value) + "\n");
    const Program program =
        open("includes.cl",
             "\xEF\xBB\xBF#include \"value.h\"\r\nkernel void f(global int* a) { *a = VALUE; }");
    EXPECT_EQ(program.submit("f", {Output{}}, 1).get().at(0), HostVector(std::vector{value}));
  }
}

TEST_F(UserKernels, ReadsThePoolsButCannotWriteThem) {
  Engine engine = Engine::in_memory();
  const auto ids = engine.intern_words(std::vector<std::string>{"a", "b", "c"});
  engine.add_pairs(
      std::vector<Pair>{{ids[0], ids[1], 1}, {ids[0], ids[2], 3}, {ids[2], ids[0], 5}});
  const Program program = Program::open(file_, KernelQueue::open(engine));
  const PoolColumns pairs = pair_columns(engine);
  EXPECT_TRUE(section_columns(engine).segments.empty());
  engine.erase_pairs(std::vector<PairKey>{{ids[0], ids[1]}});
  engine.close();

  ASSERT_EQ(pairs.segments.size(), 1);
  const auto& [keys, counts, mi] = pairs.segments[0];
  EXPECT_EQ(pairs.total, 9);
  EXPECT_THAT(doubles(pairs.right_sums.read()), ElementsAre(5, 1, 3));
  EXPECT_THAT(doubles(mi.read()), ::testing::Each(::testing::IsNan()));
  EXPECT_EQ(mi.size(), 3);
  const std::vector<KernelArgument> arguments{Output{}, keys, counts, pairs.left_sums};
  EXPECT_THAT(doubles(program.submit("row_share", arguments).get().at(0)),
              ElementsAre(0.25, 0.75, 1));
  EXPECT_TRUE(throws(ErrorCode::invalid_argument, "read-only", [&] {
    program.submit("scale_and_add", {pairs.segments[0].counts, 0, 0}).get();
  }));
  EXPECT_THAT(doubles(counts.read()), ElementsAre(1, 3, 5));
  EXPECT_TRUE(refuses("another device", "row_share", arguments));
  EXPECT_TRUE(throws(ErrorCode::closed, "closed", [&] { pair_columns(engine); }));
}

TEST_F(UserKernels, AForkedChildGetsAnErrorInsteadOfHanging) {
  program_.kernels();
  const pid_t child = fork();
  if (child == 0) {
    _exit(throws(ErrorCode::forked, "fork", [&] { program_.submit("add", {a_, a_, a_}); }) ? 0 : 1);
  }
  int status = -1;
  waitpid(child, &status, 0);
  EXPECT_EQ(status, 0);
}

}  // namespace
}  // namespace sheaf
