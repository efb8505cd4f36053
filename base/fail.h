#pragma once

#include <fmt/format.h>

#include "sheaf/error.h"
#include "sheaf/types.h"

namespace sheaf {

template <class... Args>
[[noreturn]] void fail(ErrorCode code, fmt::format_string<Args...> format, Args&&... args) {
  throw Error(code, fmt::format(format, std::forward<Args>(args)...));
}

inline void notify(const Observer& observer, std::string_view line) {
  if (observer.notice && !line.empty()) observer.notice(line);
}

// Tells the observer, and throws ErrorCode::cancelled if it asks to stop.
inline void report_progress(const Observer& observer, const Progress& progress) {
  if (observer.progress && !observer.progress(progress)) {
    fail(ErrorCode::cancelled, "stopped during {}", progress.stage);
  }
}

}  // namespace sheaf
