#include "base/scratch_folder.h"

#include <cerrno>
#include <cstdlib>
#include <string>
#include <system_error>

#include "base/fail.h"

namespace sheaf {

ScratchFolder::ScratchFolder(const std::filesystem::path& parent) {
  std::string name = std::filesystem::absolute(parent / ".sheaf-partial-XXXXXX");
  if (mkdtemp(name.data()) == nullptr) {
    const int cause = errno;
    fail(cause == ENOSPC || cause == EDQUOT ? ErrorCode::disk_full : ErrorCode::io,
         "cannot write in {}: {}", parent.string(), std::generic_category().message(cause));
  }
  path_ = name;
}

ScratchFolder::~ScratchFolder() {
  std::error_code ignored;
  std::filesystem::remove_all(path_, ignored);
}

}  // namespace sheaf
