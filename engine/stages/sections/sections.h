// From links to sections, on the device. For a batch of parsed sentences:
//
// 1. Each link gives a connector to both its ends. A position's connectors are its disjunct.
// 2. The disjunct pool gives each linked position's disjunct an id.
// 3. The keys (word, disjunct) are sorted, and the length of each run is that section's count.
#pragma once

#include "engine/stages/parse/parser.h"

namespace sheaf {

// Takes what checked_links has returned.
DeviceParses upload_parses(gpu::Device& device, Sentences sentences, Links links,
                           const gpu::Column<std::uint32_t>& word_map);

// How often each section occurs in parses that have some link. New disjuncts join `disjuncts`.
Changes sections_of(const PoolContext& context, const DeviceParses& parses,
                    DisjunctPool& disjuncts);

}  // namespace sheaf
