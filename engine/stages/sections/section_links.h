// Links that a caller gives, on the host.
#pragma once

#include "sheaf/types.h"

namespace sheaf {

// Checks that there is a count for each sentence and that each link joins two of its positions, or
// throws ErrorCode::invalid_argument. Returns the links as a parser would give them, except that
// one may be repeated. They are in `copy` unless they were so already.
Links checked_links(Sentences sentences, Links links, std::vector<Link>& copy);

// Visits whole sentences, with up to `most` tokens and links at a time unless one alone has more.
void in_batches(Sentences sentences, Links links, std::size_t most,
                const std::function<void(Sentences, Links)>& visit);

}  // namespace sheaf
