#include <algorithm>

#include "cli/manual/manual.h"

namespace sheaf::cli {
namespace {

// Where it offers nothing, bash completes a file's name.
constexpr std::string_view kBash = R"sh(# bash completion for sheaf
_sheaf() {{
  local word=${{COMP_WORDS[COMP_CWORD]}} before=${{COMP_WORDS[COMP_CWORD - 1]}} command='' offer='' i
  # bash splits --flag=value into three words.
  if [[ $word == = ]]; then word=''; fi
  if [[ $before == = ]]; then before=${{COMP_WORDS[COMP_CWORD - 2]}}; fi
  for ((i = COMP_CWORD - 1; i > 0; i--)); do
    case ${{COMP_WORDS[i]}} in {commands}) command=${{COMP_WORDS[i]}} ;; esac
  done
  case "$command $before" in
{values}    *)
      if [[ $word == -* ]]; then
        case $command in
{flags}        esac
        offer+=' {global}'
      elif [[ -z $command ]]; then
        offer='{names}'
      fi
      ;;
  esac
  mapfile -t COMPREPLY < <(compgen -W "$offer" -- "$word")
}}
complete -o default -F _sheaf sheaf
)sh";

constexpr std::string_view kZsh = R"sh(#compdef sheaf
local context state state_descr line
local -A opt_args
local -a global=({global})
local -a names=({names})
_arguments -C $global '1:command:->command' '*::argument:->arguments' && return
case $state in
  command) _describe command names ;;
  arguments)
    case $words[1] in
{commands}    esac
    ;;
esac
)sh";

std::string spaced(std::string choices) {
  std::ranges::replace(choices, '|', ' ');
  return choices;
}

std::string names_of(std::span<const Option> options) {
  std::vector<std::string_view> names;
  for (const Option& option : options) names.push_back(option.name);
  return joined(names, " ");
}

std::string bash_values(std::string_view command, std::span<const Option> options) {
  std::string cases;
  for (const auto& option : options) {
    const Value& value = option.value;
    if (value.name.empty() || value.kind == Value::Kind::file) continue;
    cases += fmt::format("    {}' {}') {} ;;\n", command, option.name,
                         value.kind == Value::Kind::choice
                             ? fmt::format("offer='{}'", spaced(value.name))
                             : "compopt +o default 2>/dev/null");
  }
  return cases;
}

std::string zsh_quoted(std::string_view text) { return " \"" + escaped(text, "\"$`\\") + '"'; }

// The part of a specification for _arguments that follows the flag or the position.
std::string zsh_value(const Value& value) {
  const std::array<std::string, 4> actions = {" ", '(' + spaced(value.name) + ')', "_files",
                                              "_files -/"};
  return fmt::format(":{}:{}", escaped(value.name, ":"), actions[std::size_t(value.kind)]);
}

std::string zsh_options(std::span<const Option> options) {
  std::string specifications;
  for (const Option& option : options) {
    const bool is_switch = option.value.name.empty();
    const std::string rest =
        fmt::format("[{}]{}", escaped(option.help, "[]"), is_switch ? "" : zsh_value(option.value));
    specifications += zsh_quoted(option.name + (is_switch ? "" : "=") + rest);
    if (option.letter != 0) specifications += zsh_quoted(fmt::format("-{}{}", option.letter, rest));
  }
  return specifications;
}

}  // namespace

std::string bash_completion(const Declarations& all) {
  std::vector<std::string_view> names;
  std::string values = bash_values("*", all.global);
  std::string flags;
  for (const CommandEntry& entry : all.commands) {
    const Syntax& syntax = entry.syntax;
    names.push_back(syntax.name);
    values += bash_values(syntax.name, syntax.options);
    flags += fmt::format("          {}) offer='{}' ;;\n", syntax.name, names_of(syntax.options));
  }
  return fmt::format(kBash, fmt::arg("commands", joined(names, "|")), fmt::arg("values", values),
                     fmt::arg("flags", flags), fmt::arg("global", names_of(all.global)),
                     fmt::arg("names", joined(names, " ")));
}

std::string zsh_completion(const Declarations& all) {
  std::string names, commands;
  for (const CommandEntry& entry : all.commands) {
    const Syntax& syntax = entry.syntax;
    names += zsh_quoted(syntax.name + ':' + syntax.summary);
    commands +=
        fmt::format("      {}) _arguments $global{}", syntax.name, zsh_options(syntax.options));
    for (const Argument& argument : syntax.arguments) {
      commands += zsh_quoted((argument.repeats ? "*" : "") + zsh_value(argument.value));
    }
    commands += " ;;\n";
  }
  return fmt::format(kZsh, fmt::arg("global", zsh_options(all.global)), fmt::arg("names", names),
                     fmt::arg("commands", commands));
}

}  // namespace sheaf::cli
