#include "cli/command.h"
#include "cli/table.h"

namespace sheaf::cli {
namespace {

// Such as "raw, field text, windows-1252".
std::string reading_of(const Input& input) {
  std::string reading = input.reading;
  if (!input.field.empty()) reading += ", field " + input.field;
  if (!input.encoding.empty() && input.encoding != "UTF-8") reading += ", " + input.encoding;
  return reading;
}

}  // namespace

void inputs_command(const Run& run) {
  Syntax syntax{"inputs", "List what a store has counted, parsed and imported",
                "Sizes are those of the text, unpacked and in UTF-8. The command that began an "
                "unfinished input goes on with it.",
                "sheaf inputs my.store"};
  std::filesystem::path store;
  add_store(syntax, store);

  run(syntax, [&](Session& session) {
    const std::vector<Input> inputs = session.read(store).inputs();
    Table table("lrll");
    table.add({"use", "size", "read as", "name"});
    for (const Input& input : inputs) {
      table.add({fmt::format("{}{}", name_of_choice(input.use), input.finished ? "" : " in part"),
                 in_bytes(input.bytes), reading_of(input), input.name});
    }
    session.print(array_of(inputs, json_of<Input>), inputs.empty() ? "No inputs.\n" : table.text());
  });
}

}  // namespace sheaf::cli
