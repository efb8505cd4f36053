#include "cli/signals.h"

#include <csignal>
#include <thread>

namespace sheaf::cli {
namespace {

// `timeout` signals its child and then its group, which is one request.
constexpr double kEchoSeconds = 0.05;
constexpr timespec kPatience = {.tv_sec = 1, .tv_nsec = 0};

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

}  // namespace

// A thread waits for the signals, which all others block. A handler would not do: OpenCL's
// compilers install their own, and the linkers that they start must outlive a Ctrl-C.
Signals::Signals(Console& console) : console_(console) {
  // The write that would raise these fails instead, and is reported.
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);

  const sigset_t set = stop_signals();
  pthread_sigmask(SIG_BLOCK, &set, nullptr);
  std::thread([this] { watch(); }).detach();
}

void Signals::allow_abandoning(std::function<void()> clear_up) {
  const std::lock_guard lock(mutex_);
  clear_up_ = std::move(clear_up);
}

void Signals::watch() {
  const sigset_t set = stop_signals();
  int first = 0;
  sigwait(&set, &first);
  if (!deferred_) exit_now();
  const auto requested = Clock::now();
  stop_requested_ = true;
  console_.notice("Stopping. Interrupt again to quit at once.");
  for (;;) {
    const int next = sigtimedwait(&set, nullptr, &kPatience);
    if (next == first && seconds_since(requested) < kEchoSeconds) continue;
    abandon_if_allowed();
    if (next > 0) exit_now();
  }
}

void Signals::abandon_if_allowed() {
  const std::lock_guard lock(mutex_);
  if (!clear_up_) return;
  clear_up_();
  exit_now();
}

void Signals::exit_now() {
  console_.erase_progress();
  std::_Exit(kExitInterrupted);
}

}  // namespace sheaf::cli
