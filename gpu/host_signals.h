#pragma once

#include <csignal>
#include <mutex>
#include <utility>
#include <vector>

namespace sheaf::gpu {

// Puts back, when it ends, the signal handlers that the process had set when it began.
//
// A driver that compiles with LLVM replaces a dozen handlers while it loads. One is SIGXCPU, with
// which Guile's collector restarts its threads, and LLVM takes that for a crash. It also replaces
// the thread's signal stack, which AddressSanitizer expects to find when the thread ends.
class HostSignals {
 public:
  HostSignals();
  ~HostSignals();
  HostSignals(const HostSignals&) = delete;
  HostSignals& operator=(const HostSignals&) = delete;

 private:
  static inline std::mutex
      one_at_a_time_;  // A second would take the driver's handlers for the host's.
  std::scoped_lock<std::mutex> lock_{one_at_a_time_};
  std::vector<std::pair<int, struct sigaction>> actions_;
  stack_t stack_{};
};

}  // namespace sheaf::gpu
