// Nothing appears under its name until it is whole.
#pragma once

#include <filesystem>
#include <functional>

namespace sheaf::formats {

// Has `write` fill a place beside `file`, and any companion files. Then it syncs them, and moves
// them into place with the mode of what they replace. After a failure, that is still there. A pipe
// or a device is written to directly. Throws ErrorCode::conflict if `file` is a store or lies in
// one.
void publish_output(const std::filesystem::path& file,
                    const std::function<void(const std::filesystem::path&)>& write);

}  // namespace sheaf::formats
