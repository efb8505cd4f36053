// What a user's kernel waits for, beside plain OpenCL calls on the same device.

#include <fstream>
#include <numeric>
#include <random>

#include "bench/workload.h"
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

Answer load_from_cache(Trial& trial) {
  const Engine engine = Engine::in_memory();
  trial.time([&] { load(engine); });
  return {digest_of(add(load(engine), small_vector()))};
}

Answer build_from_source(Trial& trial) {
  const Engine engine = Engine::in_memory();
  std::unique_ptr<PlainOpenCl> plain;
  // The comment is new, so the driver's own cache cannot answer.
  const std::string comment = std::to_string(std::random_device()());
  trial.time(
      [&] { plain = std::make_unique<PlainOpenCl>(engine, small_vector().size(), comment); });
  return {digest_of(plain->add(small_vector()))};
}

Answer call_a_kernel(Trial& trial) {
  const Engine engine = Engine::in_memory();
  const Program program = load(engine);
  const Doubles a = small_vector();
  Doubles sum;
  trial.time([&] { sum = add(program, a); });
  return {digest_of(sum)};
}

Answer call_a_kernel_plainly(Trial& trial) {
  const Engine engine = Engine::in_memory();
  const Doubles a = small_vector();
  PlainOpenCl plain(engine, a.size());
  Doubles sum;
  trial.time([&] { sum = plain.add(a); });
  return {digest_of(sum)};
}

}  // namespace

Rows latency_rows() {
  return {{"kernel/load", "Load a cached program", load_from_cache, "A build from source",
           build_from_source},
          {"kernel/call", "A small kernel's round trip, 256 doubles", call_a_kernel,
           "Plain OpenCL calls", call_a_kernel_plainly, 2000}};
}

}  // namespace sheaf::bench
