#include "cli/command.h"

namespace sheaf::cli {

void sections_command(const Run& run) {
  Syntax syntax{"sections", "Parse text, and count each word with the words it links to",
                "It needs the MI that count leaves, unless the files hold parses. It resumes as "
                "count does.",
                "sheaf sections my.store novels/"};
  std::filesystem::path store;
  Paths paths;
  SectionFileOptions options;
  add_new_or_old_store(syntax, store);
  add_inputs(syntax, paths);
  add_flags(syntax, options, kPairRules);

  run(syntax, [&](Session& session) {
    const auto [report, info] = session.change(store, Change::read_files, [&](Engine& engine) {
      return engine.count_sections_in_files(paths, options);
    });
    notice_split_sentences(session, report);
    print_change(session, json_of(report), "Took sections from " + describe(report), info);
  });
}

}  // namespace sheaf::cli
