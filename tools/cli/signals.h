#pragma once

#include <atomic>
#include <functional>
#include <mutex>

#include "cli/console.h"

namespace sheaf::cli {

inline constexpr int kExitInterrupted = 130;

// Ctrl-C, SIGTERM and a hang-up. One ends the process at once, unless there is work to finish: then
// the first asks for a stop, and the second ends the process.
//
// Make it before any thread starts, and keep it until the process ends.
class Signals {
 public:
  explicit Signals(Console& console);

  // From here on there is work to finish.
  void defer() { deferred_ = true; }
  bool stop_requested() const { return stop_requested_; }

  // While this is set, the work is not worth waiting for. If it does not heed a request to stop
  // soon, as when it waits on a silent pipe, `clear_up` runs and the process ends.
  void allow_abandoning(std::function<void()> clear_up);

 private:
  void watch();
  void abandon_if_allowed();
  [[noreturn]] void exit_now();

  Console& console_;
  std::atomic<bool> deferred_ = false;
  std::atomic<bool> stop_requested_ = false;
  std::mutex mutex_;
  std::function<void()> clear_up_;
};

}  // namespace sheaf::cli
