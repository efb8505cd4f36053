#include "cli/command.h"
#include "cli/highlights.h"

namespace sheaf::cli {

void cluster_command(const Run& run) {
  Syntax syntax{"cluster", "Group similar words into classes",
                "The new classes replace any earlier ones but senses. The words stay in place, "
                "except that --method senses moves their shared sections for good.",
                "sheaf cluster my.store --classes 45"};
  std::filesystem::path store;
  ClusterOptions options;
  add_store(syntax, store);
  add_flags(syntax, options);
  relate_cluster_flags(syntax, options);

  run(syntax, [&](Session& session) {
    std::string largest;
    const auto [report, info] = session.change(store, Change::rewrite, [&](Engine& engine) {
      const ClusterReport done = engine.cluster(options);
      const Labels labels(engine);
      largest = classes_text("Largest classes", classes_of(engine, labels), labels);
      return done;
    });
    print_change(session, json_of(report), "Grouped " + describe(report), info);
    if (!session.json()) session.out().write(largest);
  });
}

}  // namespace sheaf::cli
