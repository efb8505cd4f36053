#pragma once

#include <atomic>

#include "engine/user_kernels/queue_state.h"
#include "sheaf/kernel.h"

namespace sheaf::detail {

// What a call leaves behind.
struct Outcome {
  std::vector<HostVector> outputs{};
  std::exception_ptr failure{};
  std::atomic<bool> taken = false;     // By a future.
  std::atomic<bool> reported = false;  // The caller has seen the failure, by any way.
};

// A DeviceVector as tasks see it. Only they touch `load` and `failed_call`, except that a pool's
// column never changes them.
struct Resident {
  NumberType type{};
  std::size_t size = 0;
  std::function<gpu::Buffer<std::byte>()> load{};  // Throws if the vector could not be made.
  std::shared_ptr<gpu::Device> pool_device{};      // Set for a pool's column alone.
  std::shared_ptr<Outcome> failed_call{};
};

struct VectorState {
  std::shared_ptr<QueueState> queue;  // Null for a pool's column, which no call changes.
  std::shared_ptr<Resident> resident;
};

inline constexpr const char* kUserVectors = "kernels' vectors";

inline NumberType type_of(const HostVector& vector) { return NumberType(vector.index()); }
std::size_t size_of(const HostVector& vector);
std::span<std::byte> bytes_of(HostVector& vector);

}  // namespace sheaf::detail
