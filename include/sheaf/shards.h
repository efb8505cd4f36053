// For a program that shares a corpus out among machines, as Python's sheaf.distributed does.
//
// Each machine counts a run of files and parts of files into a store of its own. Merged in order,
// those stores equal one that counted all the files, and have the same record of inputs.
#pragma once

#include "sheaf/engine.h"

namespace sheaf::shards {

// The files that Engine::count_files would read, in its order.
SHEAF_API Paths list_files(const Paths& paths, const TextOptions& options = {},
                           const Observer& observer = {});

// A file's text is what counting reads: unpacked, decoded, and of records only the field.
struct Survey {
  // The hash by which a store knows each text in the file that is not empty.
  std::vector<std::string> digests{};
  std::uint64_t bytes = 0;  // Of all its text.
  // Rising offsets within the text at which a sentence ends. An archive of several texts has none.
  std::vector<std::uint64_t> cuts{};
};

// Reads the file once. The cuts are at least `spacing` bytes apart.
SHEAF_API Survey survey(const std::filesystem::path& file, const TextOptions& options,
                        std::uint64_t spacing);

// Counts a file's text from one cut to another, where 0 stands for either end, all or nothing. The
// last part records and reports the whole file as an input, so its store must be merged with those
// of all the others. Throws ErrorCode::conflict if the engine has counted any version of the file.
SHEAF_API FileReport count_part(Engine& engine, const std::filesystem::path& file,
                                const TextOptions& options, std::uint64_t from, std::uint64_t to);

}  // namespace sheaf::shards
