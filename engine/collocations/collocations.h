#pragma once

#include "engine/api/source.h"
#include "sheaf/collocations.h"

namespace sheaf {

// View::collocations, for a source that is being held.
std::vector<ScoredPair> find_collocations(detail::Source& source,
                                          const CollocationOptions& options);

}  // namespace sheaf
