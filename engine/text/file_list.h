#pragma once

#include <cstdint>
#include <filesystem>
#include <span>
#include <string_view>
#include <vector>

#include "engine/text/file_choice.h"
#include "sheaf/text.h"

namespace sheaf::text {

inline constexpr std::string_view kStandardInput = "-";
inline constexpr std::string_view kStandardInputName = "standard input";

struct ListedFile {
  std::filesystem::path path;
  std::uint64_t size = 0;
  bool is_stream = false;  // Standard input or a pipe, which can be read only once.
  std::string copy_of{};   // The name of the pipe whose bytes the file holds, if it does.
  FileChoice members{};    // If it is an archive.
};

struct FileList {
  std::vector<ListedFile> files;
  std::vector<std::filesystem::path> hidden;  // Found in a folder and left out.
};

// The files under the paths, with each folder in sorted order. Throws if one cannot be read.
FileList list_files(const Paths& paths, const FileChoice& choice = {});

// 0 if a stream is among them.
std::uint64_t total_size(std::span<const ListedFile> files);

// Whether a name within a folder or an archive starts with a dot, as `.git` and `.DS_Store` do.
bool is_hidden(const std::filesystem::path& relative);

}  // namespace sheaf::text
