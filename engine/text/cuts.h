// Where a text may be cut so that each side can be read without the other.
#pragma once

#include "engine/text/syntax.h"

namespace sheaf::text {

// How many bytes are searched for a cut before one is forced.
std::size_t cut_reach(Syntax syntax);

// The first cut after `from`, or npos. It may fall within a sentence, but not within a parse.
std::size_t find_cut(Syntax syntax, std::string_view text, std::size_t from);

// For a text that has no such cut within reach. Refuses a token or a parse that is too long, at
// `place`, which is the line of `from`.
std::size_t force_cut(Syntax syntax, std::string_view text, std::size_t from, const Place& place);

}  // namespace sheaf::text
