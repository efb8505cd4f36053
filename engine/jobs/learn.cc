// The whole learning loop. Each stage knows what it has done already, so running the loop again is
// how it resumes.

#include <cstdlib>
#include <fstream>

#include "base/fail.h"
#include "engine/jobs/job.h"
#include "engine/stages/parse/parser.h"
#include "engine/text/file_list.h"

namespace sheaf {
namespace {

namespace fs = std::filesystem;

// Paths that can be read more than once: a pipe is copied to a file for as long as this lives.
class RereadablePaths {
 public:
  explicit RereadablePaths(Paths paths) : paths_(std::move(paths)) {
    for (fs::path& path : paths_) {
      std::error_code left_to_the_reader;
      if (path == text::kStandardInput) {
        path = copy_of("/dev/stdin", "standard input");
      } else if (fs::is_fifo(path, left_to_the_reader)) {
        path = copy_of(path, path.filename());
      }
    }
  }

  const Paths& get() const { return paths_; }

 private:
  static void remove_folder(const fs::path* folder) {
    std::error_code ignored;
    fs::remove_all(*folder, ignored);
    delete folder;
  }

  fs::path copy_of(const fs::path& pipe, const fs::path& name) {
    std::string folder = fs::temp_directory_path() / "sheaf-XXXXXX";
    if (mkdtemp(folder.data()) != nullptr) {
      folders_.emplace_back(new fs::path(folder), remove_folder);
      std::ifstream in(pipe, std::ios::binary);
      std::ofstream out(folder / name, std::ios::binary);
      if (in.peek() != EOF) out << in.rdbuf();
      if (in.is_open() && in.peek() == EOF && !in.bad() && out.flush()) return folder / name;
    }
    fail(ErrorCode::io,
         "cannot copy {} to {}, as learning reads it more than once; save it to a file and name "
         "that",
         name.string(), folder);
  }

  Paths paths_;
  std::vector<std::shared_ptr<const fs::path>> folders_;
};

LearnReport run_rounds(Engine& engine, const Paths& paths, const LearnOptions& options) {
  LearnReport report;
  // Too little text is no failure: what was learned so far is saved, and more text can follow.
  const auto stop_early = [&](std::string_view reason) {
    if (const auto& notice = engine.core().observer().notice) notice(reason);
    return report;
  };
  constexpr std::string_view kNoLinks = "nothing to parse: no sentence has two words to link";

  report.counted = engine.count_files(paths, options.files);
  if (engine.info().pairs == 0) return stop_early(kNoLinks);
  for (;;) {
    report.parsed = engine.count_sections_in_files(
        paths, {.files = options.files, .parse = options.parse, .replace = options.replace});
    if (engine.info().sections == 0) return stop_early(kNoLinks);
    report.clustered = engine.cluster(options.cluster);
    engine.checkpoint();
    // The store counts the rounds, so a run that was cut off goes on in the right one.
    const auto round = engine.info().substitutions + 1;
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

LearnReport Engine::learn(const Paths& paths, const LearnOptions& options) {
  if (options.rounds == 0) fail(ErrorCode::invalid_argument, "learning takes at least one round");
  check_parse_options(options.parse);
  const RereadablePaths inputs(paths);

  LearnReport report;
  core().as_one_run([&] {
    report = run_rounds(*this, inputs.get(), options);
    if (options.files.again) files::end_repeat(core(), {false, true});
  });
  return report;
}

}  // namespace sheaf
