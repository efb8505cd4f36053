#include "engine/jobs/run.h"

#include "engine/inputs/planner.h"
#include "engine/jobs/reading.h"

namespace sheaf::files {

FileReport Run::add(const Pass& pass, const FileOptions& options) {
  const std::optional<FileReport> report = core_.change([&] {
    const std::optional<FileReport> fed = feed(pass, options);
    if (fed) {
      pass.finish();
      core_.start_checkpoint();
    }
    return fed;
  });
  // Outside the change, which keeps the sentences that it has had.
  if (!report) fail(ErrorCode::cancelled, "stopped during {}", pass.stage.name);
  return *report;
}

std::optional<FileReport> Run::feed(const Pass& pass, const FileOptions& options) {
  const storage::InputPurpose purpose = pass.begin();
  const Ledger before = core_.metadata().ledger;
  inputs::Planner planner(before, purpose, options.again);
  text::ReadOptions reading = read_options(core_, options.text, pass.syntax);
  reading.planner = &planner;
  reading.as_text = device_reads(core_, pass.syntax);
  // A refusal must change nothing, so the inputs that are still to come are checked before anything
  // is saved. A short run ends without that extra reading.
  const auto before_saving = [&] {
    if (!options.again) check(before, purpose, options.text);
  };
  std::optional<FileReport> report;
  {
    text::BlockReader reader(files_, reading);
    report = Feed(core_, reader, pass.stage, Recording{purpose, options, before_saving}).run();
  }
  if (!report || report->tokens > 0) notice_new_token_rules(core_, pass.syntax);
  if (options.again) repeats_[purpose.intake] = planner.other_repeats();
  return report;
}

void Run::check(const Ledger& ledger, const storage::InputPurpose& purpose,
                const TextOptions& options) const {
  inputs::Planner planner(ledger, purpose, /*again=*/false);
  if (planner.knows_nothing()) return;
  std::vector<text::ListedFile> files = files_;
  std::erase_if(files, std::mem_fn(&text::ListedFile::is_stream));
  text::visit_inputs(std::move(files), text::decoding_of(options, syntax_named(purpose.reading)),
                     core_.observer(), std::bind_front(&inputs::Planner::plan, &planner));
}

void Run::end() {
  core_.wait_for_checkpoint();
  if (repeats_.empty()) return;
  report_progress(core_.observer(), {"saving", "checkpoints", 1, 2});
  const Ledger unsettled = core_.metadata().ledger;
  for (const auto& [intake, others] : repeats_) core_.metadata().ledger.settle(intake, others);
  try {
    core_.start_checkpoint();
    core_.wait_for_checkpoint();
  } catch (const Error& error) {
    // This engine can forget that the run has ended. The disk may have heard of it all the same.
    core_.metadata().ledger = unsettled;
    fail(error.code(), "{}. All inputs were added and saved before that, so do not add them again",
         error.what());
  }
}

}  // namespace sheaf::files
