#pragma once

#include <filesystem>
#include <string_view>

namespace sheaf::cli {

// Throws if the path is a store or lies inside one.
void refuse_place_in_store(const std::filesystem::path& path);

// The file appears whole or not at all. A pipe or a device is written to, and not replaced.
void write_whole_file(const std::filesystem::path& path, std::string_view bytes);

}  // namespace sheaf::cli
