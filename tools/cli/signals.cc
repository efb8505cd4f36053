#include "cli/signals.h"

#include <csignal>
#include <thread>

namespace sheaf::cli {
namespace {

// `timeout` signals its child and then its group, which is one request.
constexpr double kEchoSeconds = 0.05;

sigset_t stop_signals() {
  sigset_t set;
  sigemptyset(&set);
  sigaddset(&set, SIGINT);
  sigaddset(&set, SIGTERM);
  struct sigaction hang_up {};
  sigaction(SIGHUP, nullptr, &hang_up);
  if (hang_up.sa_handler != SIG_IGN) sigaddset(&set, SIGHUP);  // Unless under nohup.
  return set;
}

int wait_for(const sigset_t& set) {
  int number = 0;
  sigwait(&set, &number);
  return number;
}

}  // namespace

// A thread waits for the signals, which all others block. A handler would not do: OpenCL's
// compilers install their own, and the linkers that they start must outlive a Ctrl-C.
Signals::Signals(Console& console) : console_(console) {
  // The write that would raise these fails instead, and is reported.
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);

  const sigset_t set = stop_signals();
  pthread_sigmask(SIG_BLOCK, &set, nullptr);
  std::thread([this, set] {
    const int first = wait_for(set);
    if (deferred_) {
      const auto requested = Clock::now();
      stop_requested_ = true;
      console_.notice("Stopping. Interrupt again to quit at once.");
      while (wait_for(set) == first && seconds_since(requested) < kEchoSeconds) continue;
    }
    console_.erase_progress();
    std::_Exit(kExitInterrupted);
  }).detach();
}

}  // namespace sheaf::cli
