// The files of gensim and GloVe.
#pragma once

#include "formats/registry.h"

namespace sheaf::formats {

// The words' labels for files in which white space ends a word. It becomes `_`. A label that would
// then equal another, or one that is `reserved`, gains more at its end. A notice tells of changes.
std::vector<std::string> labels_without_spaces(std::span<const Word> words,
                                               const Observer& observer,
                                               std::string_view reserved = {});

}  // namespace sheaf::formats
