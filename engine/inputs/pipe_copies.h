#pragma once

#include <optional>

#include "base/scratch_folder.h"
#include "engine/text/file_list.h"

namespace sheaf::inputs {

// Files that can be read more than once: each pipe among them is copied to the temporary folder,
// for as long as this lives. The observer can stop a copy.
class PipeCopies {
 public:
  PipeCopies(std::vector<text::ListedFile> files, const Observer& observer);

  const std::vector<text::ListedFile>& files() const { return files_; }

 private:
  std::vector<text::ListedFile> files_;
  std::optional<ScratchFolder> folder_;
};

}  // namespace sheaf::inputs
