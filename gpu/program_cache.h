#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <string>

#include "gpu/queue.h"

namespace sheaf::gpu {

struct ProgramSource {
  std::string_view name{};  // For messages.
  std::string_view text{};
  std::string_view options{};
  bool self_contained = true;             // Else it includes files, and is never cached.
  bool puts_off_binary = false;           // The first build leaves an entry without one.
  std::function<cl::Program()> create{};  // For a text that is not source code.
  std::function<void()> before_compiling{};
};

struct BuiltProgram {
  cl::Program program{};
  std::string notes{};
};

// Builds programs, and keeps their binaries in $SHEAF_CACHE_DIR, or else under the user's cache
// folder. The cache is only a shortcut: an entry that is damaged or cannot be written costs a
// build.
class ProgramCache {
 public:
  // Takes notes on a program fresh from source, of what its binary would not tell.
  using Annotate = std::function<std::string(const cl::Program&)>;

  explicit ProgramCache(std::shared_ptr<Queue> queue);

  // Throws ErrorCode::compile with the build log. Safe from several threads.
  BuiltProgram build(const ProgramSource& source, const Annotate& annotate = {}) const;

  // The same, once for each process.
  cl::Program build_to_keep(const ProgramSource& source) const;

 private:
  std::filesystem::path entry_for(const ProgramSource& source) const;
  std::optional<BuiltProgram> load(const std::filesystem::path& entry,
                                   const std::string& options) const;
  cl::Program compile(const ProgramSource& source) const;

  std::shared_ptr<Queue> queue_;
  std::filesystem::path folder_;  // Empty: no cache.
};

}  // namespace sheaf::gpu
