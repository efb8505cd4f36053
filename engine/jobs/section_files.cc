#include <xxhash.h>

#include <algorithm>

#include "engine/jobs/job.h"
#include "engine/jobs/reading.h"
#include "engine/stages/parse/parser.h"

namespace sheaf {
namespace {

// Stores hold this spelling.
std::string spell_flags(const ParseOptions& options) {
  constexpr std::array kMethods = {"mst", "planar", "mpg", "pmfg"};
  return fmt::format("--method {} --penalty {} --unseen {} --max-length {}{}",
                     kMethods.at(static_cast<std::size_t>(options.method)), options.penalty + 0.0,
                     options.unseen + 0.0, piece_length(options),
                     options.map_words ? "" : ", unmapped");
}

void refuse_other_parser(const Ledger& ledger, const std::string& parser) {
  if (parser.empty()) return;
  ledger.visit([&](Ledger::MarkId /*id*/, const storage::InputMark& mark) {
    if (mark.purpose.parser.empty() || mark.purpose.parser == parser) return;
    fail(ErrorCode::conflict,
         "the store's sections were parsed with {}, not {}; use those flags, or pass --replace to "
         "drop the sections first",
         mark.purpose.parser, parser);
  });
}

// A request that was cut off has dropped the old sections already, and must keep its new ones,
// unless the pairs by which they were parsed have changed since.
void drop_sections_once(Engine& engine, const Paths& paths, const storage::InputPurpose& purpose) {
  const Info info = engine.info();
  std::string request = fmt::format("{} {} {} {} {} {}", purpose.round, purpose.reading,
                                    purpose.parser, info.pairs, info.observations, info.mi_stale);
  for (const auto& path : paths) request += '\0' + std::filesystem::absolute(path).string();
  const std::uint64_t hash = XXH3_64bits(request.data(), request.size()) | 1;
  const bool from_standard_input = std::ranges::count(paths, text::kStandardInput) > 0;
  if (engine.core().metadata().ledger.replacing() == hash && !from_standard_input) return;
  engine.clear_sections();
  engine.core().metadata().ledger.set_replacing(hash);
}

}  // namespace

FileReport Engine::count_sections_in_files(const Paths& paths, const SectionFileOptions& options) {
  const text::Syntax syntax =
      options.parsed ? text::syntax_of(*options.parsed) : text::syntax_of(options.files.text);
  ParseOptions parsing = options.parse;
  parsing.map_words = parsing.map_words && options.files.map_words;
  std::uint64_t split_sentences = 0;

  const auto begin = [&] {
    if (!options.parsed) check_parse_options(parsing);
    set_rules(files::text_rules(core(), options.files.text, syntax));
    storage::InputPurpose purpose{/*sections=*/true, core().metadata().substitutions,
                                  files::name_of(syntax),
                                  options.parsed ? "" : spell_flags(parsing)};
    if (options.replace) drop_sections_once(*this, paths, purpose);
    refuse_other_parser(core().metadata().ledger, purpose.parser);
    return purpose;
  };
  const auto add = [&](Sentences sentences, Links links) {
    if (options.parsed) {
      count_linked_sections(sentences, links, {.map_words = parsing.map_words});
    } else {
      split_sentences += count_sections(sentences, parsing);
    }
  };
  const auto add_part = [&](std::span<const WordId> part, bool begins) {
    const auto length = static_cast<std::uint32_t>(part.size());
    count_sections({part, {&length, 1}}, parsing);
    split_sentences += begins ? 1 : 0;
  };
  const auto finish = [&] {
    if (!options.parsed) core().prepare_to_parse();  // Not sooner: it waits for the device.
    core().metadata().ledger.set_replacing(0);
  };

  FileReport report =
      files::run_job(core(), paths, options.files,
                     {syntax, begin, {"sections", add, add_part, piece_length(parsing)}, finish});
  report.split_sentences = split_sentences;
  return report;
}

}  // namespace sheaf
