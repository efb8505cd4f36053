// The whole learning loop. Each stage knows what it has done already, so running the loop again is
// how it resumes.

#include "base/say.h"
#include "engine/inputs/input_index.h"
#include "engine/inputs/pipe_copies.h"
#include "engine/jobs/jobs.h"
#include "engine/jobs/reading.h"
#include "engine/stages/cluster/cluster.h"
#include "engine/state/rules.h"

namespace sheaf::files {
namespace {

// A later round drops all sections, and makes them anew from this run's files alone.
void refuse_to_drop_sections(Engine& engine, const Run& run, const TextOptions& options) {
  detail::Core& core = engine.core();
  inputs::InputIndex index;
  std::map<Ledger::MarkId, std::string> unnamed;
  for (auto& [id, record] : core.metadata().ledger.records()) {
    if (!record.has_sections || record.growths > 0) continue;
    unnamed[id] = record.mark.label.name;
    if (record.mark.purpose.intake == storage::Intake::sections) index.add({std::move(record)});
  }
  if (unnamed.empty()) {
    if (engine.info().sections == 0) return;
    unnamed[0] = "earlier calls";
  }
  text::visit_inputs(run.files(), text::decoding_of(options, text::syntax_of(options)),
                     core.observer(),
                     [&](const text::InputHead& /*input*/, const text::TextSource& source) {
                       const inputs::Scan scan(index, source);
                       for (const inputs::Entry* entry : scan.beginnings())
                         unnamed.erase(entry->id);
                     });
  if (unnamed.empty()) return;
  fail(ErrorCode::conflict,
       "a further round parses only the inputs that are named, and would drop the sections of "
       "{}{}; name every input, or pass {} to drop them",
       unnamed.begin()->second,
       unnamed.size() > 1 ? fmt::format(" and {} more", unnamed.size() - 1) : "",
       say::option("replace", true));
}

// The classes of a later round are classes of classes, which sections tell apart.
ClusterOptions clustering_in(std::uint64_t round, ClusterOptions options) {
  if (round > 1 && options.method == ClusterMethod::automatic)
    options.method = ClusterMethod::kmeans;
  return options;
}

LearnReport run_rounds(Engine& engine, Run& run, LearnOptions options) {
  // A store that has counted nothing keeps adjacent pairs, unless the caller says otherwise.
  const Rules rules = combine_rules(engine.core().rules(), options.files.text.rules);
  options.files.text.rules.adjacent = rules.adjacent.value_or(true);
  const SectionFileOptions sections{
      .files = options.files, .parse = options.parse, .replace = options.replace};
  // What a later stage would refuse is refused before the first has changed anything.
  check_section_inputs(engine, run, sections);
  clusters_by_exchange(options.cluster, options.files.text.rules);
  if (options.cluster.method == ClusterMethod::senses) {
    fail(ErrorCode::invalid_argument,
         "senses rewrites the sections at each run, so learning could not resume; run {} with {} "
         "afterwards",
         say::call("cluster"), say::choice("method", "senses"));
  }
  if (!options.replace && engine.core().metadata().substitutions + 1 < options.rounds) {
    refuse_to_drop_sections(engine, run, options.files.text);
  }

  LearnReport report;
  // Too little text is no failure: what was learned so far is saved, and more text can follow.
  const auto stop_early = [&](std::string_view reason) {
    notify(engine.core().observer(), reason);
    return report;
  };
  constexpr std::string_view kNoLinks = "nothing to parse: no sentence has two words to link";

  report.counted = count_files(engine, run, options.files, MiPass::all);
  if (engine.info().pairs == 0) return stop_early(kNoLinks);
  for (;;) {
    report.parsed = count_sections(engine, run, sections);
    if (engine.info().sections == 0) return stop_early(kNoLinks);
    // The store counts the rounds, so a run that was cut off goes on in the right one.
    const auto round = engine.info().substitutions + 1;
    report.clustered = engine.cluster(clustering_in(round, options.cluster));
    engine.checkpoint();
    if (round >= options.rounds) return report;
    if (report.clustered.classes == 0) {
      return stop_early(
          fmt::format("stopping after round {} of {}: there are no classes to substitute", round,
                      options.rounds));
    }
    engine.atomically([&] {
      engine.clear_sections();
      engine.substitute();
    });
    engine.checkpoint();
  }
}

}  // namespace

LearnReport learn(Engine& engine, const Paths& paths, const LearnOptions& options) {
  if (options.rounds == 0) fail(ErrorCode::invalid_argument, "learning takes at least one round");
  const Observer& observer = engine.core().observer();
  const inputs::PipeCopies copies(list_inputs(paths, options.files.text, observer), observer);
  Run run(engine.core(), copies.files());
  LearnReport report;
  try {
    report = run_rounds(engine, run, options);
  } catch (...) {
    engine.wait_for_checkpoint();  // A failure of this call's own must not reach a later one.
    throw;
  }
  run.end();
  return report;
}

}  // namespace sheaf::files
