// Counting files and parts of them, and taking them out again.

#include <utility>

#include "base/say.h"
#include "engine/inputs/pipe_copies.h"
#include "engine/inputs/planner.h"
#include "engine/inputs/removal.h"
#include "engine/jobs/jobs.h"
#include "engine/jobs/reading.h"
#include "engine/state/rules.h"
#include "sheaf/shards.h"

namespace sheaf::files {
namespace {

Stage counting_stage(std::string_view name, detail::Core& core, const CountOptions& options) {
  const auto add = [&core, options](Sentences sentences, Links /*links*/) {
    core.buffer().count_in_bulk(sentences, options);
  };
  // Pairs reach across the parts of a sentence, so each part follows the end of the one before.
  const auto add_part = [&core, options, joined = std::vector<WordId>()](
                            std::span<const WordId> part, bool begins) mutable {
    const std::size_t counted = begins ? 0 : std::min<std::size_t>(joined.size(), kMaxWindow);
    joined.erase(joined.begin(), joined.end() - counted);
    joined.insert(joined.end(), part.begin(), part.end());
    const auto length = static_cast<std::uint32_t>(joined.size());
    core.buffer().count_in_bulk({joined, {&length, 1}}, options, counted);
  };
  const auto add_on_device = [&core, options](const gpu::Buffer<std::uint32_t>& tokens) {
    core.buffer().count_on_device(tokens, options);
  };
  return {.name = name, .add = add, .add_part = add_part, .add_on_device = add_on_device};
}

void make_owed_mi_pass(Engine& engine, MiPass mi) {
  if (mi != MiPass::none && engine.info().mi_stale) engine.compute_mi(mi);
}

// Counts the inputs as they once were counted.
void replay(detail::Core& core, inputs::Replay& inputs, const TextOptions& options,
            FileReport& report) {
  text::ReadOptions reading = read_options(core, options, syntax_named(inputs.purpose.reading));
  reading.decoding = inputs.decoding;
  reading.planner = &inputs;
  reading.as_text = device_reads(core, reading.rules.syntax);
  text::BlockReader reader(inputs.files, reading);
  const Stage stage = counting_stage("removing", core, {.map_words = inputs.purpose.map_words});
  const std::optional<FileReport> read = Feed(core, reader, stage, std::nullopt).run();
  if (!read) fail(ErrorCode::cancelled, "stopped during {}", stage.name);
  if (!inputs.steps.empty()) {
    fail(ErrorCode::io, "{} went away while it was read; try again", inputs.steps.begin()->first);
  }
  report.inputs += read->inputs;
  report.sentences += read->sentences;
  report.tokens += read->tokens;
}

// Reads one stretch of a text that is new to the store.
class PartPlanner final : public text::Planner {
 public:
  PartPlanner(const Ledger& ledger, const storage::InputPurpose& purpose, std::uint64_t from,
              std::uint64_t to)
      : whole_(ledger, purpose, /*again=*/false), from_(from), to_(to) {}

  text::InputPlan plan(const text::InputHead& input, const text::TextSource& source) override {
    text::InputPlan part = whole_.plan(input, source);
    if (part.ordinal > 0 || (to_ != 0 && to_ <= from_)) {
      fail(ErrorCode::invalid_argument, "{} has no such part; take the cuts from its survey",
           input.label.name);
    }
    if (part.skipped || part.start != 0 || part.skip != 0 || part.continues != 0) {
      fail(ErrorCode::conflict, "a version of {} has been counted; leave one of the two out",
           input.label.name);
    }
    part.start = from_;
    if (to_ != 0) part.cuts = {to_};
    return part;
  }

  void has_read(const text::InputPlan& /*plan*/, const storage::Fingerprint& /*whole*/) override {}

 private:
  inputs::Planner whole_;
  std::uint64_t from_;
  std::uint64_t to_;
};

}  // namespace

FileReport count_files(Engine& engine, Run& run, const FileOptions& options, MiPass mi) {
  detail::Core& core = engine.core();
  const text::Syntax syntax = text::syntax_of(options.text);
  const auto begin = [&] {
    core.fix_rules(counting_rules(core, options.text));
    storage::InputPurpose purpose = purpose_of(core, storage::Intake::pairs, syntax);
    purpose.map_words = options.map_words || purpose.round == 0;
    return purpose;
  };
  return run.add({syntax, begin, counting_stage("counting", core, {.map_words = options.map_words}),
                  [&] { make_owed_mi_pass(engine, mi); }},
                 options);
}

// The text is counted into empty pools, by the same kernels, and those are then subtracted.
FileReport remove_files(Engine& engine, const Paths& paths, const TextOptions& options, MiPass mi) {
  detail::Core& core = engine.core();
  combine_rules(core.rules(), options.rules);  // Refuses rules that the store does not have.
  const inputs::PipeCopies copies(list_inputs(paths, options, core.observer()), core.observer());
  inputs::Removal removal = inputs::plan_removal(
      core.metadata().ledger, purpose_of(core, storage::Intake::pairs, text::Syntax::raw),
      copies.files(), text::decoding_of(options, text::syntax_of(options)), core.observer());

  FileReport report{.skipped = removal.skipped};
  Pools kept = std::exchange(core.workspace().pools, {});
  for (inputs::Replay& inputs : removal.replays) replay(core, inputs, options, report);
  const Workspace space = core.workspace();
  if (!kept.pairs.subtract(space.context(), space.pools.pairs.map()) ||
      !kept.adjacent_pairs.subtract(space.context(), space.pools.adjacent_pairs.map()) ||
      !kept.word_counts.subtract(space.context(), space.pools.word_counts.map())) {
    fail(ErrorCode::conflict,
         "a count would fall below 0, so the store no longer holds all of that text; count the "
         "rest into a new store instead");
  }
  space.pools = std::move(kept);
  for (const Ledger::MarkId id : removal.records) space.metadata.ledger.remove(id);

  space.metadata.stale.sections = !space.pools.sections.empty();
  if (space.metadata.stale.sections) {
    space.notice(fmt::format("the sections stay as they are; {} with {} makes them anew",
                             say::call("count_sections_in_files"), say::option("replace", true)));
  }
  make_owed_mi_pass(engine, mi);
  core.start_checkpoint();
  core.wait_for_checkpoint();
  return report;
}

}  // namespace sheaf::files

namespace sheaf::shards {

Paths list_files(const Paths& paths, const TextOptions& options, const Observer& observer) {
  Paths listed;
  for (const text::ListedFile& file : files::list_inputs(paths, options, observer)) {
    if (file.is_stream) {
      fail(ErrorCode::invalid_argument, "{} can be read only once; save it to a file",
           file.path.string());
    }
    listed.push_back(file.path);
  }
  return listed;
}

FileReport count_part(Engine& engine, const std::filesystem::path& file, const TextOptions& options,
                      std::uint64_t from, std::uint64_t to) {
  detail::Core& core = engine.core();
  return core.change([&] {
    const text::Syntax syntax = text::syntax_of(options);
    core.fix_rules(files::counting_rules(core, options));
    const storage::InputPurpose purpose = files::purpose_of(core, storage::Intake::pairs, syntax);
    const Ledger before = core.metadata().ledger;
    files::PartPlanner planner(before, purpose, from, to);
    text::ReadOptions reading = files::read_options(core, options, syntax);
    reading.planner = &planner;
    text::BlockReader reader(files::list_inputs({file}, options, core.observer()), reading);

    const FileOptions never_saving{.checkpoint_interval = std::chrono::seconds(0)};
    std::optional<files::Recording> recording;
    if (to == 0) recording.emplace(files::Recording{purpose, never_saving, {}});
    std::optional<FileReport> report =
        files::Feed(core, reader, files::counting_stage("counting", core, {}), recording).run();
    if (!report) fail(ErrorCode::cancelled, "stopped during counting");
    if (!recording) report->inputs = report->empty_records = 0;
    return *report;
  });
}

}  // namespace sheaf::shards
