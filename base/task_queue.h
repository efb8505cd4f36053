#pragma once

#include <condition_variable>
#include <cstdint>
#include <deque>
#include <functional>
#include <mutex>
#include <thread>

namespace sheaf {

// Runs tasks one at a time, in order. A thread of its own does that, but so does any caller that
// would otherwise wait: waking another thread takes longer than a small kernel does.
class TaskQueue {
 public:
  using Ticket = std::uint64_t;  // Counts the tasks, from 1.

  TaskQueue() = default;
  TaskQueue(const TaskQueue&) = delete;
  TaskQueue& operator=(const TaskQueue&) = delete;
  ~TaskQueue();  // Runs what is left.

  // The task must not throw, nor own this queue.
  Ticket post(std::function<void()> task);
  bool done(Ticket ticket);
  void wait(Ticket ticket);

 private:
  bool can_run() const { return !running_ && !tasks_.empty(); }
  void run_next(std::unique_lock<std::mutex>& lock);
  void serve();

  std::mutex mutex_;  // Guards all below.
  std::condition_variable work_, progress_;
  std::deque<std::function<void()>> tasks_;
  Ticket posted_ = 0;
  Ticket finished_ = 0;
  bool running_ = false;
  bool napping_ = false;
  bool stopping_ = false;
  std::thread thread_{&TaskQueue::serve, this};
};

}  // namespace sheaf
