#include "base/parallel.h"

#include <sched.h>

#include <algorithm>
#include <atomic>
#include <condition_variable>
#include <list>
#include <mutex>
#include <thread>

#include "base/process.h"

namespace sheaf {
namespace {

// Threads that help with one call after another. Starting one for each of 16 cores takes a
// millisecond, which is more than most calls' work. Each ends once it has long been idle.
class Helpers {
 public:
  // Never destroyed, since its threads may outlast `main`. A forked child has none of them.
  static Helpers& of_this_process() {
    static std::atomic<Helpers*> current = nullptr;
    Helpers* known = current;
    if (known != nullptr && known->process_ == this_process()) return *known;
    auto made = std::make_unique<Helpers>();
    return current.compare_exchange_strong(known, made.get()) ? *made.release() : *known;
  }

  // Runs `work`, which must not throw, on this thread and on up to so many others.
  void share(const std::function<void()>& work, std::size_t others) {
    Job job{work, others};
    std::unique_lock lock(mutex_);
    open_jobs_.push_back(&job);
    open_seats_ += others;
    start_threads();
    lock.unlock();
    for (std::size_t i = 0; i < others; ++i) has_job_.notify_one();
    work();
    lock.lock();
    open_jobs_.remove(&job);
    open_seats_ -= job.seats;
    job.has_ended.wait(lock, [&] { return job.running == 0; });
  }

 private:
  static constexpr std::chrono::milliseconds kLongestIdle{250};

  struct Job {
    const std::function<void()>& work;
    std::size_t seats;
    std::size_t running = 0;
    std::condition_variable has_ended{};
  };

  void start_threads() noexcept try {
    for (; idle_ < open_seats_; ++idle_) std::thread(&Helpers::help, this).detach();
  } catch (const std::exception&) {
    return;  // Fewer threads do the same work.
  }

  void help() {
    std::unique_lock lock(mutex_);
    while (has_job_.wait_for(lock, kLongestIdle, [&] { return open_seats_ > 0; })) {
      Job& job = *open_jobs_.front();
      if (--job.seats == 0) open_jobs_.pop_front();
      --open_seats_;
      --idle_;
      ++job.running;
      lock.unlock();
      job.work();
      lock.lock();
      ++idle_;
      if (--job.running == 0) job.has_ended.notify_one();
    }
    --idle_;
  }

  const pid_t process_ = this_process();
  std::mutex mutex_;  // Guards all below, and every Job.
  std::condition_variable has_job_;
  std::list<Job*> open_jobs_;  // Those with a seat.
  std::size_t open_seats_ = 0;
  std::size_t idle_ = 0;
};

}  // namespace

unsigned core_count() {
  cpu_set_t cores;
  return sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores) : 1;
}

void parallel_for(std::size_t count, const std::function<void(std::size_t)>& task) {
  std::atomic<std::size_t> next = 0;
  std::atomic_flag has_failed;
  std::exception_ptr failure;
  const auto work = [&] {
    try {
      for (std::size_t i = next++; i < count; i = next++) task(i);
    } catch (...) {
      next = count;
      if (!has_failed.test_and_set()) failure = std::current_exception();
    }
  };
  const std::size_t threads = count > 1 ? std::min<std::size_t>(count, core_count()) : 1;
  if (threads > 1) {
    Helpers::of_this_process().share(work, threads - 1);
  } else {
    work();
  }
  if (failure) std::rethrow_exception(failure);
}

}  // namespace sheaf
