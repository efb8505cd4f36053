#pragma once

#include <atomic>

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

 private:
  Console& console_;
  std::atomic<bool> deferred_ = false;
  std::atomic<bool> stop_requested_ = false;
};

}  // namespace sheaf::cli
