#include "cli/command.h"
#include "cli/results.h"

namespace sheaf::cli {
namespace {

// Such as "raw, field text, windows-1252".
std::string reading_of(const Input& input) {
  std::string reading = input.reading;
  if (!input.field.empty()) reading += ", field " + input.field;
  if (!input.encoding.empty() && input.encoding != "UTF-8") reading += ", " + input.encoding;
  return reading;
}

class InputsCommand final : public Command {
  Syntax declare() override {
    Syntax syntax{"inputs", "List what a store has counted, parsed and imported",
                  "Sizes are those of the text, unpacked and in UTF-8. The command that began an "
                  "unfinished input goes on with it.",
                  "sheaf inputs my.store"};
    add_store(syntax, store_);
    return syntax;
  }

  void run(Session& session) override {
    const std::vector<Input> inputs = session.read(store_).inputs();
    Table table("lrll");
    table.add({"use", "size", "read as", "name"});
    for (const Input& input : inputs) {
      table.add({fmt::format("{}{}", name_of_choice(input.use), input.finished ? "" : " in part"),
                 in_bytes(input.bytes), reading_of(input), input.name});
    }
    session.print(Json::array(inputs, json_of<Input>),
                  inputs.empty() ? "No inputs.\n" : table.text());
  }

  std::filesystem::path store_;
};

}  // namespace

std::unique_ptr<Command> make_inputs() { return std::make_unique<InputsCommand>(); }

}  // namespace sheaf::cli
