// Reading a file of records on two threads.
#pragma once

#include "base/text_window.h"
#include "formats/reading/sink.h"

namespace sheaf::formats {

// Takes whole records off `text`, each once the sink has it. Ids hold only within one call.
using RecordParser = std::function<void(std::string_view& text, bool ends_file, Sink& sink)>;

// Calls `parse` on another thread for each block of the input, while this one fetches further
// blocks and hands the earlier ones' records to `sink`. Adds the place to a rejection.
void read_in_blocks(TextWindow& input, Sink& sink, const RecordParser& parse);

}  // namespace sheaf::formats
