#include "cli/command.h"
#include "cli/highlights.h"

namespace sheaf::cli {
namespace {

class ClusterCommand final : public Command {
  Syntax declare() override {
    Syntax syntax{"cluster", "Group similar words into classes",
                  "The new classes replace any earlier ones but senses. The words stay in place, "
                  "except that --method senses moves their shared sections for good.",
                  "sheaf cluster my.store --classes 45"};
    add_store(syntax, store_);
    add_flags(syntax, options_);
    relate_cluster_flags(syntax, options_);
    return syntax;
  }

  void run(Session& session) override {
    ClusterReport report;
    std::string largest;
    const Info info = session.change(store_, Change::rewrite, [&](Engine& engine) {
      report = engine.cluster(options_);
      const Labels labels(engine);
      largest = classes_text("Largest classes", classes_of(engine, labels), labels);
    });
    print_change(session, json_of(report), "Grouped " + describe(report), info);
    if (!session.json()) session.out().write(largest);
  }

  std::filesystem::path store_;
  ClusterOptions options_;
};

}  // namespace

std::unique_ptr<Command> make_cluster() { return std::make_unique<ClusterCommand>(); }

}  // namespace sheaf::cli
