#pragma once

#include "engine/state/core.h"
#include "engine/text/fold.h"

namespace sheaf::evaluate {

// The id of a labelled file's word under the store's case rule, or kNoWord.
inline WordId find_word(detail::Core& core, std::string_view text) {
  const Case letter_case = core.rules().letter_case.value_or(Case::keep);
  const WordId id = core.vocabulary().find(fold_case(text, letter_case));
  return id != kNoWord ? id : core.vocabulary().find(fold_query(text, letter_case));
}

}  // namespace sheaf::evaluate
