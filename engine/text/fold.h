#pragma once

#include <string>
#include <string_view>

#include "sheaf/types.h"

namespace sheaf {

// What reading raw text makes of one word: NFC, straight apostrophes and the case rule.
// Neither function changes the wall.
std::string fold_query(std::string_view word, Case letter_case);

// The case rule alone, for tokens that are taken as they are.
std::string fold_case(std::string_view word, Case letter_case);

}  // namespace sheaf
