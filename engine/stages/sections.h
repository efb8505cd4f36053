// From links to sections, on the device.
#pragma once

#include "engine/stages/parser.h"

namespace sheaf {

// That there is a count for each sentence, and that each link joins two of its positions. Throws
// ErrorCode::invalid_argument.
void check_links(Sentences sentences, Links links);

// A caller's checked links as a parser would give them, except that one may be repeated.
DeviceParses upload_parses(gpu::Device& device, Sentences sentences, Links links,
                           const gpu::Column<std::uint32_t>& word_map);

// How often each section occurs in parses that have some link. New disjuncts join `disjuncts`.
Changes sections_of(const PoolContext& context, const DeviceParses& parses,
                    DisjunctPool& disjuncts);

}  // namespace sheaf
