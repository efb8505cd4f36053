#pragma once

#include <optional>
#include <string>

#include "storage/generation.h"
#include "storage/runs/page_reader.h"

namespace sheaf::storage {

// Reads every page, and says where the records contradict each other or the summary, if they do.
// A page that cannot be read throws.
std::optional<std::string> find_contradiction(const Generation& generation,
                                              const Observer& observer);

}  // namespace sheaf::storage
