#include "gpu/host_signals.h"

namespace sheaf::gpu {

HostSignals::HostSignals() {
  sigaltstack(nullptr, &stack_);
  for (int number = 1; number < SIGRTMIN; ++number) {
    if (number == SIGFPE) continue;  // PoCL needs it, so that a kernel may divide by zero.
    struct sigaction action {};
    if (sigaction(number, nullptr, &action) == 0 && action.sa_handler != SIG_DFL) {
      actions_.emplace_back(number, action);
    }
  }
}

HostSignals::~HostSignals() {
  for (const auto& [number, action] : actions_) sigaction(number, &action, nullptr);
  sigaltstack(&stack_, nullptr);
}

}  // namespace sheaf::gpu
