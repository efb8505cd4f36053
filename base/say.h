// Names an option or a call in a message, in the terms of the front end that runs the library:
//
//   fail(ErrorCode::conflict, "{} is counted; pass {} to add it", name, say::option("again",
//   true));
//
// An option has its field's name, and a call the name of its C++ function.
#pragma once

#include <fmt/format.h>

#include <string>
#include <string_view>
#include <type_traits>

#include "sheaf/wording.h"

namespace sheaf::say {

inline std::string call(std::string_view name) { return worded({Mention::Kind::call, name}); }
inline std::string option(std::string_view name) { return worded({Mention::Kind::option, name}); }

// With a value: a bool, a number or a text.
template <class Value>
std::string option(std::string_view name, const Value& value) {
  if constexpr (std::is_same_v<Value, bool>) {
    return worded({value ? Mention::Kind::on : Mention::Kind::off, name});
  } else {
    const auto kind = std::is_arithmetic_v<Value> ? Mention::Kind::number : Mention::Kind::text;
    return worded({kind, name, fmt::to_string(value)});
  }
}

// With the name of an enumerator.
inline std::string choice(std::string_view name, std::string_view value) {
  return worded({Mention::Kind::choice, name, value});
}

}  // namespace sheaf::say
