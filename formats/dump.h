// A whole store as one stream. The storage layer defines the bytes.
#pragma once

#include "formats/registry.h"

namespace sheaf::formats {

void write_dump(Selection& selection, Output& out);

// Restores the dump as a temporary store, and merges that.
void read_dump(TextWindow& input, const ImportTarget& target);

}  // namespace sheaf::formats
