#include <ostream>

#include "cli/command.h"
#include "cli/results.h"
#include "sheaf/formats.h"

namespace sheaf::cli {
namespace {

class ExportCommand final : public Command {
  Syntax declare() override {
    Syntax syntax{"export", "Write a table, a matrix, a dump, OpenCog's atoms or a dictionary",
                  "The output appears whole or not at all. With --json and no -o, the table itself "
                  "is printed as JSON.",
                  "sheaf export my.store --what pairs --min-count 5 -o pairs.tsv"};
    add_store(syntax, store_);
    add_flags(syntax, options_);
    syntax.flag("--format").value = one_of(formats::export_formats(), options_.format);
    syntax.flag("--output").letter = 'o';
    return syntax;
  }

  void run(Session& session) override {
    if (formats::is_standard_output(options_.output)) return print(session);
    session.defer_interrupts();
    options_.observer = session.observer();
    const formats::Report report = formats::export_store(store_, options_);
    session.print(json_of(report), fmt::format("Wrote {}: {}.\n", options_.output.string(),
                                               formats::describe(report)));
  }

  void print(Session& session) {
    if (session.json()) {
      if (!options_.format.empty() && options_.format != "json") {
        fail_usage("--json and --format both want standard output; add -o PATH");
      }
      options_.format = "json";
    }
    if (options_.format == "dump" && session.out().columns() > 0) {
      fail_usage("a dump is binary; send it to a pipe, or to a file with -o");
    }
    std::ostream stream(&session.out());
    stream.exceptions(std::ios::badbit);
    options_.stream = &stream;
    options_.observer = session.observer();
    const formats::Report report = formats::export_store(store_, options_);
    if (!report.skipped.empty())
      session.console().notice("Wrote " + formats::describe(report) + ".");
  }

  std::filesystem::path store_;
  formats::ExportOptions options_;
};

}  // namespace

std::unique_ptr<Command> make_export() { return std::make_unique<ExportCommand>(); }

}  // namespace sheaf::cli
