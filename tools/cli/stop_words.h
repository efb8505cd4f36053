#pragma once

#include "sheaf/text.h"
#include "sheaf/view.h"

namespace sheaf::cli {

// The words in lists as people keep them: one a line, or with white space, commas or semicolons
// between them, quoted or not. A line that starts with `#` and goes on is a comment, as is what
// follows a `|`.
std::vector<std::string> read_stop_words(const View& store, const Paths& lists,
                                         const std::string& encoding);

}  // namespace sheaf::cli
