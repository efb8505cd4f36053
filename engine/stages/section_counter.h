#pragma once

#include "engine/core.h"

namespace sheaf {

// Engine::count_sections and Engine::count_linked_sections for a caller that is in a transaction.
// They check their arguments too, but a failure may leave some of the sentences counted.
std::uint64_t count_sections_in_transaction(detail::Core& core, Sentences sentences,
                                            const ParseOptions& options);
void count_linked_sections_in_transaction(detail::Core& core, Sentences sentences, Links links,
                                          const CountOptions& options);

}  // namespace sheaf
