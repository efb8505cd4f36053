#pragma once

#include <sys/types.h>

namespace sheaf {

// getpid() without the system call, which can cost more than counting a sentence.
pid_t this_process();

}  // namespace sheaf
