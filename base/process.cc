#include "base/process.h"

#include <pthread.h>
#include <unistd.h>

#include <atomic>

namespace sheaf {

pid_t this_process() {
  static std::atomic<pid_t> process = getpid();
  static const bool follows_forks =
      pthread_atfork(nullptr, nullptr, [] { process = getpid(); }) == 0;
  return follows_forks ? process.load() : getpid();
}

}  // namespace sheaf
