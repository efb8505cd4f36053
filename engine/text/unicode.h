#pragma once

#include <unicode/utypes.h>

#include <string>
#include <string_view>

namespace sheaf::text {

// ICU fails on valid text only when memory or its own data is missing.
void check_icu(UErrorCode status);

std::string to_nfc(std::string_view utf8);

}  // namespace sheaf::text
