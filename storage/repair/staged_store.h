#pragma once

#include "base/scratch_folder.h"
#include "storage/rocks/folder.h"
#include "storage/store.h"

namespace sheaf::storage {

// A store that is made in one commit, out of sight, and appears at its target whole or not at all.
class StagedStore {
 public:
  // Throws ErrorCode::conflict unless the target is missing or empty.
  explicit StagedStore(const std::filesystem::path& target);

  // Has room for other work too.
  const std::filesystem::path& scratch() const { return scratch_.path(); }
  Commit& commit() { return *commit_; }

  // Commits under the summary's own generation and format.
  std::shared_ptr<const Generation> finish(const Summary& summary);
  Info publish();

 private:
  Folder target_;
  ScratchFolder scratch_;
  std::unique_ptr<Store> store_;
  std::unique_ptr<Commit> commit_;
};

}  // namespace sheaf::storage
