#pragma once

#include "engine/jobs/feed.h"

namespace sheaf::files {

// Adding files to a store.
struct Job {
  text::Syntax syntax{};
  // Fixes the rules, and says what the inputs are read for.
  std::function<storage::InputPurpose()> begin{};
  Stage stage{};
  // Comes between the last sentence and the last checkpoint.
  std::function<void()> finish{};
};

// Resumes, checkpoints, cancels and fails as Engine::count_files says.
FileReport run_job(detail::Core& core, const Paths& paths, const FileOptions& options,
                   const Job& job);

// Ends a run that added finished inputs again, for the pairs (false), the sections (true) or both.
// From then on the same call adds them once more, so this comes last, is small, and is left out if
// an interrupt came during the long checkpoint before it.
void end_repeat(detail::Core& core, std::initializer_list<bool> of_sections);

// For InputPurpose::reading. Stores hold these names.
std::string name_of(text::Syntax syntax);

}  // namespace sheaf::files
