// Jobs: the long calls, which read files and checkpoint as they go. Each is made of the engine's
// own calls, and does what its namesake in sheaf/engine.h says.
#pragma once

#include "engine/jobs/run.h"

namespace sheaf::files {

// These two are steps of a run, which the caller ends.
FileReport count_files(Engine& engine, Run& run, const FileOptions& options, MiPass mi);
FileReport count_sections(Engine& engine, Run& run, const SectionFileOptions& options);

// Throws what `count_sections` would refuse, and changes nothing.
void check_section_inputs(Engine& engine, const Run& run, const SectionFileOptions& options);

FileReport remove_files(Engine& engine, const Paths& paths, const TextOptions& options, MiPass mi);
FileReport parse_files(const Engine& engine, const Paths& paths, const TextOptions& text,
                       const ParseOptions& options, const TreeVisitor& visit);
LearnReport learn(Engine& engine, const Paths& paths, const LearnOptions& options);

}  // namespace sheaf::files
