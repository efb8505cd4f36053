// From links to sections, on the device.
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
