#include "cli/help.h"

#include <sstream>
#include <utility>

namespace sheaf::cli {
namespace {

constexpr std::size_t kPageWidth = 80;
constexpr std::size_t kFlagColumn = 26;
constexpr std::size_t kCommandColumn = 14;

// Continues `line` with the words of `text`, all of which start at column `indent` or later.
std::string filled(std::string line, std::string_view text, std::size_t indent) {
  std::string page;
  const auto break_line = [&] { page += std::exchange(line, "") + '\n'; };
  if (!line.empty() && line.size() + 2 > indent) break_line();
  std::istringstream words{std::string(text)};
  for (std::string word; words >> word;) {
    if (line.size() > indent && line.size() + 1 + word.size() > kPageWidth) break_line();
    line.resize(line.size() > indent ? line.size() + 1 : indent, ' ');
    line += word;
  }
  return page + line + '\n';
}

template <class Items>
std::string listed(std::string_view heading, const Items& items) {
  std::string text = items.empty() ? "" : fmt::format("\n{}:\n", heading);
  for (const auto& item : items) text += filled("  " + spelled(item), item.help, kFlagColumn);
  return text;
}

}  // namespace

std::string spelled(const Argument& argument) {
  const std::string name = argument.value.name + (argument.repeats ? "..." : "");
  return argument.required ? name : '[' + name + ']';
}

std::string spelled(const Option& option) {
  return fmt::format("{}{}{}{}", option.letter != 0 ? fmt::format("-{}, ", option.letter) : "",
                     option.name, option.value.name.empty() ? "" : " ", option.value.name);
}

std::string synopsis(const Syntax& syntax) {
  std::string text = "sheaf " + syntax.name;
  for (const Argument& argument : syntax.arguments) text += ' ' + spelled(argument);
  for (const Option& option : syntax.options) {
    if (option.required) text += fmt::format(" -{} {}", option.letter, option.value.name);
  }
  return text + " [FLAGS]";
}

std::string overview_help(std::span<const CommandEntry> commands, std::span<const Option> global) {
  std::string text = fmt::format("SheafDB: {}\n\nUsage: sheaf COMMAND [ARGUMENTS] [FLAGS]\n\n{}",
                                 kTagline, filled("", kIntroduction, 0));
  std::string_view group;
  for (const CommandEntry& entry : commands) {
    if (std::exchange(group, entry.group) != entry.group) text += fmt::format("\n{}:\n", group);
    text += filled("  " + entry.syntax.name, entry.syntax.summary, kCommandColumn);
  }
  return text + listed("Flags of every command", global) +
         "\nStart with `sheaf learn STORE FILE...`. For more, `sheaf COMMAND --help`.\n";
}

std::string command_help(const Syntax& syntax, std::span<const Option> global) {
  return fmt::format("Usage: {}\n\n{}{}{}{}\nExample:\n  {}\n", synopsis(syntax),
                     filled("", syntax.summary + ". " + syntax.details, 0),
                     listed("Arguments", syntax.arguments), listed("Flags", syntax.options),
                     listed("Flags of every command", global), syntax.example);
}

}  // namespace sheaf::cli
