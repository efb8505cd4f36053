#pragma once

#include <future>

#include "base/fail.h"
#include "base/task_queue.h"
#include "gpu/device.h"

namespace sheaf::detail {

using StartingDevice = std::shared_future<std::shared_ptr<gpu::Device>>;

// A child has none of the threads that it would wait for.
inline void refuse_after_fork() {
  if (gpu::forked()) {
    fail(ErrorCode::forked,
         "OpenCL was started before this process was forked; run kernels in the parent alone");
  }
}

// For the same reason, a child never destroys what this makes.
template <class T, class... Args>
std::shared_ptr<T> make_for_this_process(Args&&... arguments) {
  refuse_after_fork();
  return {new T(std::forward<Args>(arguments)...), [](T* object) {
            if (!gpu::forked()) delete object;
          }};
}

// A device, and the calls that wait for it.
class QueueState {
 public:
  explicit QueueState(StartingDevice device) : device_(std::move(device)) {}

  const StartingDevice& device() const { return device_; }
  TaskQueue& tasks() {
    refuse_after_fork();
    return tasks_;
  }

 private:
  const StartingDevice device_;
  TaskQueue tasks_;
};

}  // namespace sheaf::detail
