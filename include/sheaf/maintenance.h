// Work on a whole store. None of it needs an OpenCL device or changes the store that it reads, and
// all of it is safe beside a live writer. A failed call leaves no half-made target.
#pragma once

#include <filesystem>
#include <iosfwd>

#include "sheaf/error.h"
#include "sheaf/types.h"

namespace sheaf {

struct VerifyReport {
  Info info{};
  std::uint64_t pages = 0;
  std::uint64_t bytes = 0;
};

// Reads every page of the last checkpoint and checks checksums, sums, totals and references.
// Throws ErrorCode::damaged, saying what is wrong.
SHEAF_API VerifyReport verify(const std::filesystem::path& store, const Observer& observer = {});

struct SnapshotOptions {
  // Share no file with the original, which is also the default.
  bool full_copy = false;
  Observer observer{};
  // Share the large files by hard links. That is quick and small, but shares their damage too.
  bool link = false;
};

// Makes `target` a store of its own that holds the last checkpoint: a copy, with every page
// checked.
SHEAF_API Info snapshot(const std::filesystem::path& store, const std::filesystem::path& target,
                        const SnapshotOptions& options = {});

// Makes `target` a store that holds the newest whole generation of a damaged one.
SHEAF_API Info salvage(const std::filesystem::path& store, const std::filesystem::path& target,
                       const Observer& observer = {});

// Writes the last checkpoint as one versioned, checksummed stream.
SHEAF_API void dump(const std::filesystem::path& store, std::ostream& out,
                    const Observer& observer = {});

// Makes `target` a store from a dump. A stream that is cut or altered is ErrorCode::bad_input.
SHEAF_API Info restore(std::istream& in, const std::filesystem::path& target,
                       const Observer& observer = {});

// Whether a stream that begins with these bytes, 16 or more, is a dump.
SHEAF_API bool is_dump(std::string_view head);

// Whether the folder is a store, whole or not.
SHEAF_API bool is_store(const std::filesystem::path& folder);

}  // namespace sheaf
