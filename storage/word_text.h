#pragma once

#include <string_view>

namespace sheaf::storage {

// Whether a store can hold it as a word: 1 to kMaxWordBytes bytes of UTF-8 without a NUL.
bool is_word_text(std::string_view text);

}  // namespace sheaf::storage
