#include "cli/command.h"
#include "cli/highlights.h"

namespace sheaf::cli {
namespace {

class ClusterCommand final : public Command {
  Syntax declare() override {
    Syntax syntax{"cluster", "Group similar words into classes",
                  "The new classes replace any earlier ones. The words stay in place.",
                  "sheaf cluster my.store --classes 45"};
    add_store(syntax, store_);
    flags_.add_to(syntax);
    return syntax;
  }

  void run(Session& session) override {
    const ClusterOptions options = flags_.options();
    ClusterReport report;
    std::string largest;
    const Info info = session.change(store_, Change::rewrite, [&](Engine& engine) {
      report = engine.cluster(options);
      const Labels labels(engine);
      largest = largest_classes_text(classes_of(engine, labels), labels);
    });
    print_change(session, json_of(report), "Grouped " + describe(report), info);
    if (!session.json()) session.out().write(largest);
  }

  std::filesystem::path store_;
  ClusterFlags flags_;
};

}  // namespace

std::unique_ptr<Command> make_cluster() { return std::make_unique<ClusterCommand>(); }

}  // namespace sheaf::cli
