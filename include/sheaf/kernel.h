// Your own OpenCL kernels, on a device of their own or beside an engine's pools.
//
//   const Program program = Program::open("opencl://:/home/me/vectors.cl");
//   const std::vector<double> a{1, 2, 3}, b{4, 5, 6};
//   KernelFuture future = program.submit("add", {Output{}, a, b});
//   const auto sum = std::get<std::vector<double>>(future.get()[0]);
//
// KernelQueue, Program and DeviceVector are shared handles, safe from several threads. Each keeps
// its device alive, also after the engine that started it has closed.
#pragma once

#include <memory>
#include <variant>

#include "sheaf/device.h"

namespace sheaf {

class Engine;

namespace detail {
class QueueState;
struct ProgramState;
struct VectorState;
struct CallState;
}  // namespace detail

// OpenCL C's char, uchar, short, ushort, int, uint, long, ulong, float and double.
enum class NumberType : std::uint8_t { i8, u8, i16, u16, i32, u32, i64, u64, f32, f64 };

// The alternatives are in NumberType's order.
using HostVector =
    std::variant<std::vector<std::int8_t>, std::vector<std::uint8_t>, std::vector<std::int16_t>,
                 std::vector<std::uint16_t>, std::vector<std::int32_t>, std::vector<std::uint32_t>,
                 std::vector<std::int64_t>, std::vector<std::uint64_t>, std::vector<float>,
                 std::vector<double>>;

// `size` zeros of a type that is known only at run time.
SHEAF_API HostVector make_vector(NumberType type, std::size_t size);

enum class ParameterRole : std::uint8_t {
  scalar,
  input,        // A `global const` or `constant` pointer.
  output,       // Any other `global` pointer. The kernel may read it too.
  unsupported,  // Local memory, an image, or a type that is not a NumberType. It bars any call.
};

struct KernelParameter {
  std::string name{};
  std::string declared_type{};  // Such as "double*".
  ParameterRole role = ParameterRole::unsupported;
  NumberType type{};  // Of the scalar, or of the vector's elements.
};

struct KernelDescription {
  std::string name{};
  std::vector<KernelParameter> parameters{};
};

// A vector that stays on the device between calls.
class SHEAF_API DeviceVector {
 public:
  explicit DeviceVector(std::shared_ptr<detail::VectorState> state);

  NumberType type() const;
  std::size_t size() const;

  // Waits for all that was submitted before, and copies the vector to the host. If an earlier call
  // with this vector failed and its future has not said so, throws that failure instead, once.
  HostVector read() const;

 private:
  friend class Program;
  std::shared_ptr<detail::VectorState> state_;
};

// Stands for an output that starts as zeros and is as long as the work size.
struct Output {};

// A vector must have its parameter's type. A scalar is converted to it, but an integer parameter
// takes only a value that it holds exactly.
using KernelArgument = std::variant<Output, std::int64_t, std::uint32_t, std::uint64_t, double,
                                    HostVector, DeviceVector>;

// The outcome of one call. Dropping it does not stop the call.
class SHEAF_API KernelFuture {
 public:
  KernelFuture() = default;
  explicit KernelFuture(std::shared_ptr<detail::CallState> state);

  // Whether `get` would return without waiting.
  bool ready() const;

  // Waits for the call, and returns its outputs in order, but for those that are DeviceVectors. Or
  // throws what the call did. It works once: with nothing pending it is ErrorCode::not_ready.
  std::vector<HostVector> get();

 private:
  std::shared_ptr<detail::CallState> state_;
};

// A device, and the order in which calls run on it. Programs on one queue share DeviceVectors.
class SHEAF_API KernelQueue {
 public:
  // `device` is as in OpenOptions. It starts in the background, and a failure to start reaches the
  // first call that waits.
  static KernelQueue open(std::string_view device = {});

  // On the engine's device and within its memory budget, so that kernels can read its pools.
  static KernelQueue open(const Engine& engine);

  DeviceInfo device() const;

  // One line on why a GPU that seemed better is not used. Empty if there is none.
  std::string passed_over() const;

  // These return at once, and take their turn among the calls.
  DeviceVector upload(HostVector values) const;
  DeviceVector zeros(NumberType type, std::size_t size) const;

 private:
  friend class Program;
  explicit KernelQueue(std::shared_ptr<detail::QueueState> state);
  std::shared_ptr<detail::QueueState> state_;
};

class SHEAF_API Program {
 public:
  // `url` is opencl://PLATFORM:DEVICE/path/file.cl, where each name is a substring or empty, or
  // else a plain path. In a URL, a path that starts with /./ is relative. A file is OpenCL C, or
  // `.clcpp` or `.spv` if the device takes those.
  //
  // Reads the file and returns, while another thread builds it or loads it from the cache.
  static Program open(std::string_view url);

  // The same on a queue that exists. Any device that the URL names must be the queue's.
  static Program open(std::string_view url, const KernelQueue& queue);

  KernelQueue queue() const;

  // Waits for the build. Throws ErrorCode::compile with the build log.
  const std::vector<KernelDescription>& kernels() const;

  // Returns at once. Calls run in the order of submission, each checked against its kernel's
  // description first; any failure comes out of the future.
  //
  // The kernel runs once for each index below `work_size`, which defaults to the length of the
  // shortest vector and may not exceed the longest. That number also fills a last integer
  // parameter that `arguments` leaves out.
  KernelFuture submit(std::string_view kernel, std::vector<KernelArgument> arguments,
                      std::optional<std::size_t> work_size = {}) const;

 private:
  Program(KernelQueue queue, std::shared_ptr<detail::ProgramState> state);
  KernelQueue queue_;
  std::shared_ptr<detail::ProgramState> state_;
};

// Consecutive rows of a pool, in key order.
struct PoolSegment {
  // u64: the left word's id in the high half and the right word's in the low. For a section, the
  // word's and the disjunct's.
  DeviceVector keys;
  DeviceVector counts;  // f64.
  DeviceVector mi;      // f64, NaN for a pair without MI. Empty for sections.
};

// A pool as it was when asked for, without a copy. Kernels take its columns as inputs only.
struct PoolColumns {
  std::vector<PoolSegment> segments;
  // f64, indexed by the word ids in the keys. For sections: the sum for each word, and empty.
  DeviceVector left_sums;
  DeviceVector right_sums;
  double total = 0;  // N: the sum of all counts, or twice that for the pairs of an unordered store.
};

SHEAF_API PoolColumns pair_columns(const Engine& engine);
SHEAF_API PoolColumns section_columns(const Engine& engine);

}  // namespace sheaf
