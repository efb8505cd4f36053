#include "engine/user_kernels/queue_state.h"

#include <utility>

#include "base/fail.h"

namespace sheaf::detail {

QueueState::QueueState(StartingDevice device)
    : device_(std::move(device)), thread_([this] { serve(); }) {}

QueueState::~QueueState() {
  {
    const std::lock_guard lock(mutex_);
    stopping_ = true;
  }
  work_.notify_one();
  thread_.join();
}

QueueState::Ticket QueueState::post(std::function<void()> task) {
  refuse_after_fork();
  std::unique_lock lock(mutex_);
  tasks_.push_back(std::move(task));
  const Ticket ticket = ++posted_;
  const bool wake = !napping_;
  lock.unlock();
  if (wake) work_.notify_one();
  return ticket;
}

bool QueueState::done(Ticket ticket) {
  refuse_after_fork();
  const std::lock_guard lock(mutex_);
  return finished_ >= ticket;
}

void QueueState::wait(Ticket ticket) {
  refuse_after_fork();
  std::unique_lock lock(mutex_);
  while (finished_ < ticket) {
    if (can_run()) {
      run_next(lock);
    } else {
      progress_.wait(lock);
    }
  }
  if (can_run()) work_.notify_one();
}

void QueueState::run_next(std::unique_lock<std::mutex>& lock) {
  std::function<void()> task = std::move(tasks_.front());
  tasks_.pop_front();
  running_ = true;
  lock.unlock();
  task();
  task = nullptr;
  lock.lock();
  running_ = false;
  ++finished_;
  progress_.notify_all();
}

void QueueState::serve() {
  std::unique_lock lock(mutex_);
  for (Ticket seen = 0; !stopping_ || !tasks_.empty();) {
    if (can_run()) {
      run_next(lock);
      continue;
    }
    // While calls keep coming it looks in by itself. Waking it for each would cost the caller more
    // than the launch, and would take the task from a caller who is about to run it.
    napping_ = std::exchange(seen, posted_) != posted_;
    if (napping_) {
      work_.wait_for(lock, std::chrono::microseconds(200));
    } else {
      work_.wait(lock);
    }
  }
}

void refuse_after_fork() {
  if (gpu::forked()) {
    fail(ErrorCode::forked,
         "OpenCL was started before this process was forked; run kernels in the parent alone");
  }
}

}  // namespace sheaf::detail
