#include <ostream>

#include "cli/command.h"

namespace sheaf::cli {
namespace {

void print_export(Session& session, const std::filesystem::path& store,
                  formats::ExportOptions options) {
  if (session.json()) {
    if (!options.format.empty() && options.format != "json") {
      fail_usage("--json and --format both want standard output; add -o PATH");
    }
    options.format = "json";
  }
  if (options.format == "dump" && session.out().columns() > 0) {
    fail_usage("a dump is binary; send it to a pipe, or to a file with -o");
  }
  options.stream = &session.out().stream();
  const formats::Report report = formats::export_store(store, options);
  if (!report.skipped.empty()) session.console().notice("Wrote " + formats::describe(report) + ".");
}

}  // namespace

void export_command(const Run& run) {
  Syntax syntax{"export", "Write a table, a matrix, a dump, OpenCog's atoms or a dictionary",
                "The output appears whole or not at all. With --json and no -o, the table itself "
                "is printed as JSON.",
                "sheaf export my.store --what pairs --min-count 5 -o pairs.tsv"};
  std::filesystem::path store;
  formats::ExportOptions options;
  add_store(syntax, store);
  add_flags(syntax, options);
  syntax.flag("--format").value = one_of(formats::export_formats(), options.format);
  syntax.flag("--output").letter = 'o';

  run(syntax, [&](Session& session) {
    options.observer = session.observer();
    if (formats::is_standard_output(options.output)) return print_export(session, store, options);
    session.defer_interrupts();
    const formats::Report report = formats::export_store(store, options);
    session.print(json_of(report), fmt::format("Wrote {}: {}.\n", options.output.string(),
                                               formats::describe(report)));
  });
}

}  // namespace sheaf::cli
