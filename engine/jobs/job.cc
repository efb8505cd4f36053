#include "engine/jobs/job.h"

#include "engine/jobs/input_index.h"
#include "engine/jobs/reading.h"

namespace sheaf::files {
namespace {

std::optional<FileReport> feed_files(detail::Core& core, std::vector<text::ListedFile> files,
                                     const FileOptions& options, const Job& job,
                                     const storage::InputPurpose& purpose) {
  InputIndex index(core.metadata().ledger, purpose, options.again);
  text::ReadOptions reading = read_options(core, options.text, job.syntax);
  reading.planner = &index;
  text::BlockReader reader(std::move(files), reading);
  return Feed(core, reader, job.stage, options, purpose).run();
}

void checkpoint(detail::Core& core) {
  core.start_checkpoint();
  core.wait_for_checkpoint();
}

}  // namespace

FileReport run_job(detail::Core& core, const Paths& paths, const FileOptions& options,
                   const Job& job) {
  std::optional<FileReport> report;
  storage::InputPurpose purpose;
  core.read([&] {
    core.change([&] {
      std::vector<text::ListedFile> files = list_inputs(paths, core.observer());
      purpose = job.begin();
      report = feed_files(core, std::move(files), options, job, purpose);
      if (!report) return;
      job.finish();
      checkpoint(core);
    });
    if (!report) fail(ErrorCode::cancelled, "stopped during {}", job.stage.name);
    // Not in the transaction, which would go back to the checkpoint that ends the run.
    if (options.again && !core.in_longer_run()) end_repeat(core, {purpose.sections});
  });
  return *report;
}

void end_repeat(detail::Core& core, std::initializer_list<bool> of_sections) {
  report_progress(core.observer(), {"saving", "checkpoints", 1, 2});
  const Ledger unsettled = core.metadata().ledger;
  for (const bool sections : of_sections) core.metadata().ledger.settle(sections);
  try {
    checkpoint(core);
  } catch (const Error& error) {
    // This engine can forget that the run has ended. The disk may have heard of it all the same.
    core.metadata().ledger = unsettled;
    fail(error.code(), "{}. All inputs were added and saved before that, so do not repeat --again",
         error.what());
  }
}

std::string name_of(text::Syntax syntax) {
  constexpr const char* kNames[] = {"raw", "tokenized", "ULL", "CoNLL-U"};
  return kNames[static_cast<std::size_t>(syntax)];
}

}  // namespace sheaf::files
