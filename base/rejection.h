// Faults in a file's content. The code that finds one seldom knows the file and the line, so it
// throws a Rejection, and the code that does know them adds them.
#pragma once

#include <fmt/format.h>

#include "base/fail.h"

namespace sheaf {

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

}  // namespace sheaf
