// The calls of Engine that run a job.

#include "engine/jobs/jobs.h"

#include "engine/api/page_source.h"
#include "engine/jobs/reading.h"
#include "engine/stages/merge/merge.h"

namespace sheaf {
namespace {

FileReport run_over(detail::Core& core, const Paths& paths, const TextOptions& text,
                    const std::function<FileReport(files::Run&)>& pass) {
  return core.read([&] {
    files::Run run(core, files::list_inputs(paths, text, core.observer()));
    const FileReport report = pass(run);
    run.end();
    return report;
  });
}

}  // namespace

FileReport Engine::count_files(const Paths& paths, const FileOptions& options, MiPass mi) {
  return run_over(core(), paths, options.text,
                  [&](files::Run& run) { return files::count_files(*this, run, options, mi); });
}

FileReport Engine::count_sections_in_files(const Paths& paths, const SectionFileOptions& options) {
  return run_over(core(), paths, options.files.text,
                  [&](files::Run& run) { return files::count_sections(*this, run, options); });
}

FileReport Engine::remove_files(const Paths& paths, const TextOptions& options, MiPass mi) {
  return core().change([&] { return files::remove_files(*this, paths, options, mi); });
}

FileReport Engine::parse_files(const Paths& paths, const TextOptions& text,
                               const ParseOptions& options, const ParseVisitor& visit) const {
  return parse_files(paths, text, options,
                     [&](auto tokens, auto links, auto /*heads*/) { visit(tokens, links); });
}

FileReport Engine::parse_files(const Paths& paths, const TextOptions& text,
                               const ParseOptions& options, const TreeVisitor& visit) const {
  return core().read([&] { return files::parse_files(*this, paths, text, options, visit); });
}

LearnReport Engine::learn(const Paths& paths, const LearnOptions& options) {
  return core().read([&] { return files::learn(*this, paths, options); });
}

void Engine::merge(const Reader& other, bool again) {
  const auto generation = static_cast<detail::PageSource&>(other.source()).generation();
  core().change([&] { merge_store(core().workspace(), core().identity(), *generation, again); });
}

}  // namespace sheaf
