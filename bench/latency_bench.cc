// What a user's kernel waits for, beside plain OpenCL calls on the same device.

#include <fstream>
#include <numeric>

#include "bench/harness.h"
#include "engine/state/core.h"
#include "gpu/device_parts.h"
#include "sheaf/kernel.h"

namespace sheaf::bench {
namespace {

using Doubles = std::vector<double>;

constexpr const char* kSource = R"(
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
kernel void add(global double* sum, global const double* a, global const double* b) {
  sum[get_global_id(0)] = a[get_global_id(0)] + b[get_global_id(0)];
})";

Program load(const Engine& engine) {
  const std::filesystem::path file = scratch("add.cl");
  if (!exists(file)) std::ofstream(file) << kSource;
  Program program = Program::open(file.string(), KernelQueue::open(engine));
  program.kernels();
  return program;
}

Doubles add(const Program& program, const Doubles& a) {
  return std::get<Doubles>(std::move(program.submit("add", {Output{}, a, a}).get()[0]));
}

// Builds from source, and makes each call with blocking transfers to buffers that it keeps.
class PlainOpenCl {
 public:
  PlainOpenCl(const Engine& engine, std::size_t size, const std::string& comment = {})
      : queue_(*engine.core().device().parts().queue) {
    cl::Program program(queue_.context(), "// " + comment + kSource, false);
    gpu::check(program.build("-cl-std=CL1.2"), "building");
    kernel_ = cl::Kernel(program, "add");
    for (cl_uint i = 0; i < buffers_.size(); ++i) {
      buffers_[i] = cl::Buffer(queue_.context(), CL_MEM_READ_WRITE, size * sizeof(double));
      kernel_.setArg(i, buffers_[i]);
    }
  }

  Doubles add(const Doubles& a) {
    Doubles sum(a.size());
    queue_.write(buffers_[1], 0, std::as_bytes(std::span(a)));
    queue_.write(buffers_[2], 0, std::as_bytes(std::span(a)));
    queue_.commands().enqueueNDRangeKernel(kernel_, cl::NullRange, a.size());
    queue_.read(buffers_[0], 0, std::as_writable_bytes(std::span(sum)));
    return sum;
  }

 private:
  gpu::Queue& queue_;
  cl::Kernel kernel_;
  std::array<cl::Buffer, 3> buffers_;
};

Doubles small_vector() {
  Doubles values(256);
  std::iota(values.begin(), values.end(), 1);
  return values;
}

BENCHMARK(program_load) {
  const Engine engine = Engine::in_memory(open_options());
  const Doubles a = small_vector();
  const Doubles ours = add(load(engine), a);
  const double seconds = median_seconds(9, [&] { load(engine); });

  // The comment is new, so the driver's own cache cannot answer.
  std::optional<PlainOpenCl> plain;
  const double theirs = seconds_of([&] { plain.emplace(engine, a.size(), scratch("").string()); });
  require(plain && plain->add(a) == ours, "both programs add alike");
  report({.work = "Load a cached program",
          .seconds = seconds,
          .peer = "A build from source",
          .peer_seconds = theirs});
}

BENCHMARK(round_trip) {
  const Engine engine = Engine::in_memory(open_options());
  const Doubles a = small_vector();
  const Program program = load(engine);
  PlainOpenCl plain(engine, a.size());
  require(add(program, a) == plain.add(a) && plain.add(a).back() == 512, "both add alike");
  report({.work = "A small kernel's round trip, 256 doubles",
          .seconds = median_seconds(2001, [&] { add(program, a); }),
          .peer = "Plain OpenCL calls",
          .peer_seconds = median_seconds(2001, [&] { plain.add(a); })});
}

}  // namespace
}  // namespace sheaf::bench
