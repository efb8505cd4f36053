#pragma once

#include <fmt/core.h>

#include "sheaf/error.h"
#include "sheaf/types.h"

namespace sheaf::formats {

template <class... Args>
[[noreturn]] void fail(ErrorCode code, fmt::format_string<Args...> format, Args&&... args) {
  throw Error(code, fmt::format(format, std::forward<Args>(args)...));
}

}  // namespace sheaf::formats
