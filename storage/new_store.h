#pragma once

#include "storage/page_commit.h"

namespace sheaf::storage {

// A hidden folder beside the target, removed with its content at the end of the scope.
class ScratchFolder : public Folder {
 public:
  explicit ScratchFolder(const Folder& target);
  ScratchFolder(const ScratchFolder&) = delete;
  ScratchFolder& operator=(const ScratchFolder&) = delete;
  ~ScratchFolder();
};

// A store that is made in one commit, out of sight, and appears at its target whole or not at all.
class NewStore {
 public:
  // Throws ErrorCode::conflict unless the target is missing or empty.
  explicit NewStore(const std::filesystem::path& target);

  const Folder& target() const { return target_; }
  PageCommit& commit() { return *commit_; }

  // Commits under the summary's own generation.
  std::shared_ptr<const PageGeneration> finish(const Summary& summary);
  Info publish();

 private:
  Folder target_;
  ScratchFolder scratch_;
  std::unique_ptr<PageStore> store_;
  std::unique_ptr<PageCommit> commit_;
};

}  // namespace sheaf::storage
