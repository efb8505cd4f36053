// Counting the sections of files, which are parsed here or come with their links.

#include <xxhash.h>

#include <algorithm>

#include "engine/inputs/overlap.h"
#include "engine/jobs/jobs.h"
#include "engine/jobs/reading.h"
#include "engine/stages/parse/parse_steps.h"
#include "engine/state/rules.h"

namespace sheaf::files {
namespace {

text::Syntax syntax_of(const SectionFileOptions& options) {
  return options.parsed ? text::syntax_of(*options.parsed) : text::syntax_of(options.files.text);
}

// By the rules that the store is about to have, since `learn` asks before it counts.
ParseOptions parsing_of(detail::Core& core, const SectionFileOptions& options) {
  ParseOptions parsing = options.parse;
  parsing.map_words = parsing.map_words && options.files.map_words;
  if (options.parsed) return parsing;
  if (!options.replace) parsing = inputs::with_method_of(core.metadata().ledger, parsing);
  return resolve_parse_options(parsing, combine_rules(core.rules(), options.files.text.rules));
}

storage::InputPurpose section_purpose(detail::Core& core, const SectionFileOptions& options) {
  storage::InputPurpose purpose = purpose_of(core, storage::Intake::sections, syntax_of(options));
  if (options.parsed) return purpose;
  const ParseOptions parsing = parsing_of(core, options);
  purpose.parser = {static_cast<std::uint8_t>(parsing.method), parsing.penalty.value(),
                    parsing.unseen, piece_length(parsing), parsing.map_words};
  return purpose;
}

// A request that was cut off has dropped the old sections already, and must keep its new ones,
// unless the pairs by which they were parsed have changed since. A pipe may bring another text.
void drop_sections_once(Engine& engine, const Run& run, const storage::InputPurpose& purpose) {
  const Info info = engine.info();
  std::string request = storage::encode_input_mark({purpose}) +
                        fmt::format("{} {} {}", info.pairs, info.observations, info.mi_stale);
  for (const text::ListedFile& file : run.files()) request += '\0' + absolute(file.path).string();
  const std::uint64_t hash = XXH3_64bits(request.data(), request.size()) | 1;
  const bool has_pipe = std::ranges::any_of(run.files(), &text::ListedFile::is_stream);
  if (engine.core().metadata().ledger.replacing() == hash && !has_pipe) return;
  engine.clear_sections();
  engine.core().metadata().ledger.set_replacing(hash);
}

}  // namespace

void check_section_inputs(Engine& engine, const Run& run, const SectionFileOptions& options) {
  const storage::InputPurpose purpose = section_purpose(engine.core(), options);
  if (options.replace) return;
  const Ledger ledger = engine.core().metadata().ledger;
  if (purpose.parser) inputs::refuse_other_parser(ledger, *purpose.parser);
  if (!options.files.again) run.check(ledger, purpose, options.files.text);
}

FileReport count_sections(Engine& engine, Run& run, const SectionFileOptions& options) {
  detail::Core& core = engine.core();
  const ParseOptions parsing = parsing_of(core, options);
  std::uint64_t split_sentences = 0;

  const auto begin = [&] {
    storage::InputPurpose purpose = section_purpose(core, options);
    core.fix_rules(text_rules(core, options.files.text, syntax_of(options)));
    if (options.replace) drop_sections_once(engine, run, purpose);
    if (purpose.parser) inputs::refuse_other_parser(core.metadata().ledger, *purpose.parser);
    return purpose;
  };
  const auto add = [&](Sentences sentences, Links links) {
    if (options.parsed) {
      engine.count_linked_sections(sentences, links, {.map_words = parsing.map_words});
    } else {
      split_sentences += engine.count_sections(sentences, parsing);
    }
  };
  const auto add_part = [&](std::span<const WordId> part, bool begins) {
    const auto length = static_cast<std::uint32_t>(part.size());
    engine.count_sections({part, {&length, 1}}, parsing);
    split_sentences += begins ? 1 : 0;
  };
  const auto finish = [&] {
    if (!options.parsed)
      core.prepare_to_parse(parsing.method);  // Not sooner: it waits for the device.
    core.metadata().ledger.set_replacing(0);
  };

  Stage stage{"sections", add, add_part, piece_length(parsing)};
  if (!options.parsed && !core.device().wide()) {
    stage.batch_tokens = StepShare(core.device(), parsing).tokens_in_a_step();
  }
  FileReport report = run.add({syntax_of(options), begin, stage, finish}, options.files);
  report.split_sentences = split_sentences;
  return report;
}

}  // namespace sheaf::files
