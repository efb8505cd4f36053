#pragma once

#include <fmt/core.h>

#include "sheaf/error.h"
#include "sheaf/types.h"

namespace sheaf::formats {

template <class... Args>
[[noreturn]] void fail(ErrorCode code, fmt::format_string<Args...> format, Args&&... args) {
  throw Error(code, fmt::format(format, std::forward<Args>(args)...));
}

// A fault in a file, whose place the reader of that file has yet to add.
class Rejection : public Error {
 public:
  explicit Rejection(const std::string& cause) : Error(ErrorCode::bad_input, cause) {}
};

template <class... Args>
[[noreturn]] void reject(fmt::format_string<Args...> format, Args&&... args) {
  throw Rejection(fmt::format(format, std::forward<Args>(args)...));
}

// Runs `read`, and puts what `place` returns in front of a rejection.
template <class Read, class Place>
void with_place(const Read& read, const Place& place) {
  try {
    read();
  } catch (const Rejection& rejection) {
    fail(ErrorCode::bad_input, "{}: {}", place(), rejection.what());
  }
}

// The start of some text from a file, in quotes and on one line.
inline std::string excerpt(std::string_view text) {
  const std::string shown = fmt::format("{:.40}", text.substr(0, text.find_first_of("\r\n")));
  return fmt::format("'{}{}'", shown, shown.size() < text.size() ? "..." : "");
}

// Tells the observer, and throws ErrorCode::cancelled if it asks to stop.
inline void report_progress(const Observer& observer, const Progress& progress) {
  if (observer.progress && !observer.progress(progress)) {
    fail(ErrorCode::cancelled, "stopped during {}", progress.stage);
  }
}

inline void notify(const Observer& observer, std::string_view line) {
  if (observer.notice) observer.notice(line);
}

}  // namespace sheaf::formats
