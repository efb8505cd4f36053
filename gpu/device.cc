#include "gpu/device.h"

#include <fmt/format.h>

#include <algorithm>
#include <cassert>

#include "base/environment.h"
#include "base/fail.h"
#include "base/pieces.h"
#include "gpu/device_parts.h"
#include "gpu/embedded_kernels.h"
#include "kernels/shared.h"

namespace sheaf::gpu {
namespace {

MemoryLimits limits_for(const Candidate& chosen, const DeviceOptions& options) {
  const DeviceInfo& info = chosen.info;
  const std::size_t usual = default_budget(info, container_memory_limit());
  const std::size_t largest = chosen.device.getInfo<CL_DEVICE_MAX_MEM_ALLOC_SIZE>();
  return {
      .device = info.memory,
      .budget = options.budget == 0 ? usual : std::min<std::size_t>(options.budget, info.memory),
      .largest_buffer = largest / kLeastBlock * kLeastBlock,
      // A CPU's memory is the host's too, so it holds little that is idle, and no copies.
      .idle = std::size_t{info.is_gpu ? 4096U : 192U} << 20,
      .host = options.host_budget.value_or(info.is_gpu ? host_memory() / 8 : 0)};
}

std::shared_ptr<Context> context_for(const Candidate& chosen, const DeviceOptions& options) {
  return options.isolated ? std::make_shared<Context>(chosen.device) : Context::of(chosen.device);
}

cl_int set_argument(cl::Kernel& kernel, cl_uint index, const Argument& argument) {
  if (argument.kind == Argument::Kind::scalar) {
    return kernel.setArg(index, argument.size, argument.value.data());
  }
  return kernel.setArg(index, argument.block ? argument.block->buffer : cl::Buffer());
}

}  // namespace

std::uint32_t u32(std::size_t value) {
  if (value > kMostRows) {
    fail(ErrorCode::out_of_memory,
         "one step would take {} items, but a kernel can address {}, on any device; ask for fewer "
         "words or classes, or trim the store",
         value, kMostRows);
  }
  return static_cast<std::uint32_t>(value);
}

std::size_t default_budget(const DeviceInfo& device, std::optional<std::uint64_t> host_limit) {
  if (device.is_gpu) return device.memory / 10 * 9;
  return std::min(device.memory, host_limit.value_or(device.memory)) / 2;
}

Device::Parts::Parts(const Candidate& chosen, const DeviceOptions& options)
    : info(chosen.info),
      wide(options.wide.value_or(info.is_gpu)),
      fault(options.fault),
      compiling(options.compiling),
      queue(std::make_shared<Queue>(chosen.device, context_for(chosen, options), options.profiler)),
      memory(std::make_shared<Memory>(queue, limits_for(chosen, options), options.spill_folder)),
      cache(queue) {}

cl::Program Device::Parts::program(std::string_view file) const {
  const auto [name, text] = embedded_program(file);
  // Drivers print their warnings, and the library must not.
  const std::string options = fmt::format("-cl-std=CL1.2 -w -DWIDE={:d}", wide);
  // PoCL compiles a kernel at its first launch, but for a binary it compiles them all. A count
  // needs few of these, so that is left to the second run, which many a container never has.
  const bool puts_off = name == "counting" && info.platform == "Portable Computing Language";
  return cache.build_to_keep({.name = name,
                              .text = text,
                              .options = options,
                              .puts_off_binary = puts_off,
                              .before_compiling = compiling});
}

void Device::Parts::enqueue(cl::Kernel& kernel, std::string_view name, std::size_t items,
                            std::size_t group_size, std::span<const Argument> arguments) {
  cl_int status = fault && fault(Operation::launch) ? CL_OUT_OF_RESOURCES : CL_SUCCESS;
  for (cl_uint i = 0; i < arguments.size() && status == CL_SUCCESS; ++i) {
    status = set_argument(kernel, i, arguments[i]);
  }
  Profiler& profiler = queue->profiler();
  cl::Event event;
  if (status == CL_SUCCESS) {
    status = queue->commands().enqueueNDRangeKernel(
        kernel, cl::NullRange, items, group_size == 0 ? cl::NullRange : cl::NDRange(group_size),
        nullptr, profiler.enabled() ? &event : nullptr);
  }
  if (status != CL_SUCCESS) check(status, fmt::format("launching {}", name));
  if (!profiler.enabled()) return;

  check(event.wait(), fmt::format("running {}", name));
  const cl_ulong nanoseconds = event.getProfilingInfo<CL_PROFILING_COMMAND_END>() -
                               event.getProfilingInfo<CL_PROFILING_COMMAND_START>();
  profiler.add(fmt::format("kernel {}", name), static_cast<double>(nanoseconds) * 1e-9);
}

Device::Device(const DeviceOptions& options) {
  const Profiler::Step step(*options.profiler, "device start");
  passed_over_ = start_best_device(options.selector, [&](const Candidate& next, bool has_fallback) {
    parts_ = std::make_unique<Parts>(next, options);
    // Nearly all work needs this program, so it tries the driver's compiler at no extra cost.
    if (has_fallback) parts_->program("counting");
  });
}

// Work still queued would run on while the process unloads the driver.
Device::~Device() { parts_->queue->drain(); }

const DeviceInfo& Device::info() const { return parts_->info; }
Profiler& Device::profiler() const { return parts_->queue->profiler(); }
bool Device::wide() const { return parts_->wide; }
std::size_t Device::budget() const { return parts_->memory->limits().budget; }
std::size_t Device::largest_buffer() const { return parts_->memory->limits().largest_buffer; }
std::size_t Device::peak_memory() const { return parts_->memory->peak(); }

std::size_t Device::rows_that_fit(std::size_t bytes_per_row, std::size_t most) const {
  return std::clamp<std::size_t>(std::min(budget() / 3, largest_buffer()) / bytes_per_row, 1, most);
}

std::size_t Device::group_size() const { return wide() ? kernels::kWideGroup : 1; }

void Device::finish() { check(parts_->queue->commands().finish(), "running kernels"); }

std::shared_ptr<Block> Device::allocate_block(std::size_t size, std::size_t element_bytes,
                                              const char* purpose) {
  if (size == 0) return nullptr;
  std::size_t bytes = 0;
  if (__builtin_mul_overflow(size, element_bytes, &bytes)) bytes = SIZE_MAX;
  if (parts_->fault && parts_->fault(Operation::allocate)) {
    check(CL_MEM_OBJECT_ALLOCATION_FAILURE, fmt::format("allocating {}", purpose));
  }
  return parts_->memory->allocate(bytes, purpose);
}

// One call with a wide pattern, which runs on into the block's spare room. Drivers fill far faster
// that way, and NVIDIA's kills the queue if a pattern of one byte starts past 2 GiB.
void Device::fill_block(const Block& block, std::size_t bytes, std::uint8_t byte) {
  cl_uint4 pattern;
  std::memset(&pattern, byte, sizeof pattern);
  const std::size_t whole = round_up(bytes, sizeof pattern);
  assert(whole <= block.capacity);
  check(parts_->queue->commands().enqueueFillBuffer(block.buffer, pattern, 0, whole), "filling");
}

void Device::copy_block(const Block& from, std::size_t first, const Block& to, std::size_t at,
                        std::size_t bytes) {
  check(parts_->queue->commands().enqueueCopyBuffer(from.buffer, to.buffer, first, at, bytes),
        "copying");
}

void Device::write_block(const Block& to, std::size_t at, std::span<const std::byte> bytes) {
  parts_->queue->write(to.buffer, at, bytes);
}

Buffer<std::uint8_t> Device::upload_from(const ByteSource& source, std::size_t bytes,
                                         const char* purpose) {
  auto buffer = allocate<std::uint8_t>(bytes, purpose);
  if (bytes > 0) parts_->queue->write(buffer.block()->buffer, bytes, source);
  return buffer;
}

void Device::read_block(const Block& from, std::size_t first, std::span<std::byte> bytes) {
  parts_->queue->read(from.buffer, first, bytes);
}

}  // namespace sheaf::gpu
