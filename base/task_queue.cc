#include "base/task_queue.h"

#include <utility>

namespace sheaf {

TaskQueue::~TaskQueue() {
  {
    const std::lock_guard lock(mutex_);
    stopping_ = true;
  }
  work_.notify_one();
  thread_.join();
}

TaskQueue::Ticket TaskQueue::post(std::function<void()> task) {
  std::unique_lock lock(mutex_);
  tasks_.push_back(std::move(task));
  const Ticket ticket = ++posted_;
  const bool wake = !napping_;
  lock.unlock();
  if (wake) work_.notify_one();
  return ticket;
}

bool TaskQueue::done(Ticket ticket) {
  const std::lock_guard lock(mutex_);
  return finished_ >= ticket;
}

void TaskQueue::wait(Ticket ticket) {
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

void TaskQueue::run_next(std::unique_lock<std::mutex>& lock) {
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

void TaskQueue::serve() {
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

}  // namespace sheaf
