// One spelling for each word: text that looks the same, or differs only in case, is one token.
#pragma once

#include <string>
#include <string_view>

#include "sheaf/types.h"

namespace sheaf {

// What reading raw text makes of one word: its plain spelling, straight apostrophes and the case
// rule. Neither this nor fold_case changes the wall.
std::string fold_query(std::string_view word, Case letter_case);

// The case rule alone, for tokens that are taken as they are.
std::string fold_case(std::string_view word, Case letter_case);

// In NFC, with letters for ligatures, and without what only guides a typesetter: soft hyphens,
// direction marks, and joiners where the script needs none.
std::string plain_spelling(std::string_view text);

}  // namespace sheaf
