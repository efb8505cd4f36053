#include "cli/command.h"
#include "cli/results.h"

namespace sheaf::cli {
namespace {

class SectionsCommand final : public Command {
  Syntax declare() override {
    Syntax syntax{"sections", "Parse text, and count each word with the words it links to",
                  "It needs the MI that count leaves, unless the files hold parses. It resumes as "
                  "count does.",
                  "sheaf sections my.store novels/"};
    add_new_or_old_store(syntax, store_);
    add_inputs(syntax, paths_);
    add_flags(syntax, options_, kPairRules);
    return syntax;
  }

  void run(Session& session) override {
    FileReport report;
    const Info info = session.change(store_, Change::read_files, [&](Engine& engine) {
      report = engine.count_sections_in_files(paths_, options_);
    });
    notice_split_sentences(session, report);
    print_change(session, json_of(report), "Took sections from " + describe(report), info);
  }

  std::filesystem::path store_;
  Paths paths_;
  SectionFileOptions options_;
};

}  // namespace

std::unique_ptr<Command> make_sections() { return std::make_unique<SectionsCommand>(); }

}  // namespace sheaf::cli
