// How messages and notices name an option or a call.
//
// The library knows them by their C++ names alone. A front end sets a Wording, and from then on a
// remedy reads in that front end's terms. A mention is worded before it joins its message, so there
// is no markup that the name of a file or a word could imitate.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "sheaf/export.h"

namespace sheaf {

struct Mention {
  enum class Kind : std::uint8_t {
    call,
    option,  // Without a value. The rest are options with one.
    on,
    off,
    number,
    text,
    choice,
  };

  Kind kind{};
  std::string_view name{};
  std::string_view value{};  // Of a number, a text or a choice.
};

// Any thread may call it, the library's own included.
using Wording = std::string (*)(const Mention&);

// Holds for the whole process. Null brings back the wording for C++.
SHEAF_API void set_wording(Wording wording);

SHEAF_API std::string worded(const Mention& mention);

}  // namespace sheaf
