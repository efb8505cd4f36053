#include "engine/jobs/job.h"
#include "engine/jobs/reading.h"

namespace sheaf {
namespace {

files::Stage counting_stage(detail::Core& core, const CountOptions& options) {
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
  return {"counting", add, add_part};
}

}  // namespace

FileReport Engine::count_files(const Paths& paths, const FileOptions& options, MiPass mi) {
  const text::Syntax syntax = text::syntax_of(options.text);
  const auto begin = [&] {
    set_rules(files::counting_rules(core(), options.text));
    // Substitution keeps the pairs' counts, so an input stays counted in every later round.
    return storage::InputPurpose{.reading = files::name_of(syntax)};
  };
  const auto finish = [&] {
    if (mi != MiPass::none && info().mi_stale) compute_mi(mi);
  };
  return files::run_job(
      core(), paths, options,
      {syntax, begin, counting_stage(core(), {.map_words = options.map_words}), finish});
}

}  // namespace sheaf
