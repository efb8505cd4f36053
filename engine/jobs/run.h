#pragma once

#include "engine/jobs/feed.h"

namespace sheaf::files {

// One pass that adds files to a store.
struct Pass {
  text::Syntax syntax{};
  // Fixes the rules, and says what the inputs are read for.
  std::function<storage::InputPurpose()> begin{};
  Stage stage{};
  // Comes between the last sentence and the last checkpoint.
  std::function<void()> finish{};
};

// The passes of one call over its files. The caller holds the engine until the run has ended.
class Run {
 public:
  Run(detail::Core& core, std::vector<text::ListedFile> files)
      : core_(core), files_(std::move(files)) {}

  const std::vector<text::ListedFile>& files() const { return files_; }

  // Resumes, checkpoints, cancels and fails as Engine::count_files says. It only starts its last
  // checkpoint, which is written beside what follows.
  FileReport add(const Pass& pass, const FileOptions& options);

  // Throws what such a pass would refuse, pipes aside, and changes nothing.
  void check(const Ledger& ledger, const storage::InputPurpose& purpose,
             const TextOptions& options) const;

  // Waits for that checkpoint. If a pass had `again`, the same call adds its inputs once more from
  // here on. So this comes last, is small, and is left out if an interrupt came during the long
  // checkpoint before it.
  void end();

 private:
  std::optional<FileReport> feed(const Pass& pass, const FileOptions& options);

  detail::Core& core_;
  const std::vector<text::ListedFile> files_;
  // For each pass with `again`: the records of other such runs, which are still stopped.
  std::map<storage::Intake, std::set<Ledger::MarkId>> repeats_;
};

}  // namespace sheaf::files
