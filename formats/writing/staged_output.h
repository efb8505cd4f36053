// Nothing appears under its name until it is whole.
#pragma once

#include <filesystem>
#include <functional>

#include "base/scratch_folder.h"

namespace sheaf::formats {

// A place beside `target` to write it, and any companion files, before they take their names.
class StagedOutput {
 public:
  // Throws ErrorCode::conflict if the target is a store or lies in one.
  explicit StagedOutput(const std::filesystem::path& target);

  std::filesystem::path path() const { return scratch_.path() / target_.filename(); }

  // Syncs all that was written, and moves it into place with the mode of what it replaces. After a
  // failure, that is still there.
  void publish();

 private:
  std::filesystem::path target_;
  ScratchFolder scratch_;
};

// Has `write` fill a place that then becomes `file`. A place that cannot be used is refused first.
void publish_output(const std::filesystem::path& file,
                    const std::function<void(const std::filesystem::path&)>& write);

}  // namespace sheaf::formats
