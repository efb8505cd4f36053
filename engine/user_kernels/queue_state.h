#pragma once

#include <condition_variable>
#include <deque>
#include <future>
#include <thread>

#include "gpu/device.h"

namespace sheaf::detail {

using StartingDevice = std::shared_future<std::shared_ptr<gpu::Device>>;

// Runs tasks one at a time, in order. A thread of its own does that, but so does any caller that
// would otherwise wait: waking another thread takes longer than a small kernel does.
class QueueState {
 public:
  using Ticket = std::uint64_t;

  explicit QueueState(StartingDevice device);
  QueueState(const QueueState&) = delete;
  QueueState& operator=(const QueueState&) = delete;
  ~QueueState();  // Runs what is left.

  const StartingDevice& device() const { return device_; }

  // The task must not throw, nor own this queue.
  Ticket post(std::function<void()> task);
  bool done(Ticket ticket);
  void wait(Ticket ticket);

 private:
  bool can_run() const { return !running_ && !tasks_.empty(); }
  void run_next(std::unique_lock<std::mutex>& lock);
  void serve();

  const StartingDevice device_;
  std::mutex mutex_;
  std::condition_variable work_, progress_;
  std::deque<std::function<void()>> tasks_;
  Ticket posted_ = 0;
  Ticket finished_ = 0;
  bool running_ = false;
  bool napping_ = false;
  bool stopping_ = false;
  std::thread thread_;
};

// Throws ErrorCode::forked in a child, which has none of the threads that it would wait for.
void refuse_after_fork();

// For the same reason, a child never destroys what this makes.
template <class T, class... Args>
std::shared_ptr<T> make_for_this_process(Args&&... arguments) {
  refuse_after_fork();
  return {new T(std::forward<Args>(arguments)...), [](T* object) {
            if (!gpu::forked()) delete object;
          }};
}

}  // namespace sheaf::detail
