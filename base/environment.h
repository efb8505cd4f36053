// What the process's surroundings allow it.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>

namespace sheaf {

// The folder that a variable such as HOME names. An empty or relative value is as if it were unset,
// since it would lead into whatever folder the program happens to run in.
std::optional<std::filesystem::path> folder_named_by(const char* variable);

// $TMPDIR, or else /tmp.
std::filesystem::path temporary_folder();

// The lowest memory limit of this process's control group and those above it, in bytes. Tests give
// another `root` for /proc and /sys.
std::optional<std::uint64_t> container_memory_limit(const std::filesystem::path& root = "/");

// The bytes of memory that are installed, or that limit if it is lower.
std::uint64_t host_memory();

}  // namespace sheaf
