#include "engine/jobs/reading.h"

#include <algorithm>
#include <array>

#include "engine/state/rules.h"

namespace sheaf::files {
namespace {

constexpr std::chrono::milliseconds kPollInterval{100};

// In the order of text::Syntax. Stores hold these names.
constexpr std::array<std::string_view, 5> kReadings = {"raw", "tokenized", "ULL", "CoNLL-U",
                                                       "lines"};

void notify_of_hidden(const Observer& observer, const Paths& hidden, std::string_view way_in) {
  if (hidden.empty()) return;
  notify(
      observer,
      fmt::format("leaving out hidden {}{}: {}", hidden[0].string(),
                  hidden.size() > 1 ? fmt::format(" and {} more", hidden.size() - 1) : "", way_in));
}

}  // namespace

Rules text_rules(detail::Core& core, const TextOptions& options, text::Syntax syntax) {
  Rules rules = combine_rules(core.rules(), options.rules);
  rules.letter_case = rules.letter_case.value_or(text::default_case(syntax));
  rules.wall = rules.wall.value_or(false);
  return rules;
}

Rules counting_rules(detail::Core& core, const TextOptions& options) {
  Rules rules = text_rules(core, options, text::syntax_of(options));
  rules.window = rules.window.value_or(kDefaultWindow);
  rules.weight = rules.weight.value_or(Weight::flat);
  rules.unordered = rules.unordered.value_or(false);
  rules.adjacent = rules.adjacent.value_or(false);
  return rules;
}

text::ReadOptions read_options(detail::Core& core, TextOptions options, text::Syntax syntax) {
  options.rules = text_rules(core, options, syntax);
  return text::read_options(options, syntax);
}

storage::InputPurpose purpose_of(detail::Core& core, storage::Intake intake, text::Syntax syntax) {
  return {.intake = intake,
          .round = core.metadata().substitutions,
          .reading = std::string(kReadings.at(static_cast<std::size_t>(syntax))),
          .token_rules = text::kTokenRules};
}

text::Syntax syntax_named(std::string_view reading) {
  const auto* const name = std::ranges::find(kReadings, reading);
  if (name == kReadings.end()) fail(ErrorCode::damaged, "the store knows no {} text", reading);
  return static_cast<text::Syntax>(name - kReadings.begin());
}

void notice_new_token_rules(detail::Core& core, text::Syntax syntax) {
  if (!text::is_raw(syntax) || !core.metadata().ledger.has_old_token_rules()) return;
  core.metadata().ledger.set_old_token_rules(false);
  notify(
      core.observer(),
      "this store was begun under older token rules, and goes on under the new ones: a few words, "
      "such as those with a soft hyphen or a ligature, may now be in it in two spellings");
}

std::vector<text::ListedFile> list_inputs(const Paths& paths, const TextOptions& options,
                                          const Observer& observer) {
  text::FileList list = text::list_files(paths, {options.include, options.exclude});
  notify_of_hidden(observer, list.hidden, "name a hidden file to read it");
  return std::move(list.files);
}

text::TokenMap<WordId> interning_map(detail::Core& core, const text::Lexicon& lexicon) {
  return {lexicon, [&core](const std::string& word) { return core.vocabulary().intern(word); }};
}

Poll progress_of(detail::Core& core, std::string_view stage) {
  return [&core, stage](Progress progress) {
    progress.stage = stage;
    report_progress(core.observer(), progress);
  };
}

void read_blocks(detail::Core& core, text::BlockReader& reader, FileReport& report,
                 const std::function<void(const text::TokenBlock&)>& take, const Poll& poll,
                 const TextTaker& take_text) {
  Progress progress{.unit = "bytes"};
  const auto visit = [&](const text::TokenBlock& block) {
    const text::BlockOrigin& origin = block.origin;
    if (origin.first) {
      notify(core.observer(), origin.input->notice);
      ++(origin.input->skipped ? report.skipped : report.inputs);
    }
    report.empty_records += origin.empty_records;
    progress = origin.progress;
    take(block);
    poll(progress);
  };
  const auto wait = [&] {
    const gpu::Profiler::Step step(core.profiler(), "wait for text");
    return reader.wait(kPollInterval);
  };
  while (true) {
    while (!wait()) poll(progress);
    if (take_text && take_text(visit)) continue;
    const std::optional<text::TokenBlock> block = reader.next();
    if (!block) break;
    visit(*block);
  }
  notify_of_hidden(core.observer(), reader.hidden_members(),
                   "unpack and name a hidden file to read it");
  core.profiler().add("reading", reader.time_taken().count(), progress.done);
}

}  // namespace sheaf::files
