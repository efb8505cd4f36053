#pragma once

#include "cli/output.h"
#include "formats/formats.h"

namespace sheaf::cli {

// Prints one of the store's tables as an array of objects, with the columns of its TSV form.
void write_json_table(const View& view, formats::Table table, double min_count, Output& out);

}  // namespace sheaf::cli
