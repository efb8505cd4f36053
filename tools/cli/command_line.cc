#include "cli/command_line.h"

#include <fmt/format.h>

#include <CLI/CLI.hpp>
#include <numeric>

namespace sheaf::cli {
namespace {

void give(const Value& value, const std::string& owner, const std::string& text) {
  try {
    value.take(text);
  } catch (const Error& error) {
    fail_usage(fmt::format("{} {}", owner, error.what()));
  }
}

// Returns the words that are left over, unknown flags among them.
Words take_options(std::span<const Option> options, const Words& words, bool leading_only) {
  CLI::App app;
  app.set_help_flag();
  app.allow_extras()->prefix_command(leading_only);
  for (const Option& option : options) {
    const std::string names =
        option.letter != 0 ? fmt::format("-{},{}", option.letter, option.name) : option.name;
    if (option.value.name.empty()) {
      app.add_flag(names)->disable_flag_override();
    } else {
      app.add_option(names)->take_all();
    }
  }
  try {
    app.parse(Words(words.rbegin(), words.rend()));
  } catch (const CLI::ParseError& error) {
    for (const Option& option : options) {
      if (words.back() == option.name && !option.value.name.empty()) {
        fail_usage(fmt::format("{0} needs a value: {0} {1}", option.name, option.value.name));
      }
    }
    fail_usage(error.what());
  }
  for (const Option& option : options) {
    for (const std::string& text : app[option.name]->results()) {
      give(option.value, option.name, text);
    }
    if (!option.excludes.empty() && !app[option.name]->empty() && !app[option.excludes]->empty()) {
      fail_usage(fmt::format("give {} or {}, not both", option.name, option.excludes));
    }
    if (option.required && app[option.name]->empty()) {
      fail_usage(fmt::format("{} {} is missing", option.name, option.value.name));
    }
  }
  return app.remaining();
}

// A dash alone is standard input, and a dash before a digit is a sign.
bool is_flag(const std::string& word) {
  const std::size_t name = word.find_first_not_of('-');
  return name > 0 && name != std::string::npos &&
         std::isalpha(static_cast<unsigned char>(word[name])) != 0;
}

Words arguments_among(Words rest, std::span<const Option> options) {
  const auto separator = std::ranges::find(rest, "--");
  if (const auto flag = std::find_if(rest.begin(), separator, is_flag); flag != separator) {
    Words names;
    for (const Option& option : options) names.push_back(option.name);
    const std::string name = flag->substr(0, flag->find('='));
    fail_usage(fmt::format("there is no flag {}{}", name, suggestion(name, names)));
  }
  if (separator != rest.end()) rest.erase(separator);
  return rest;
}

std::size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<std::size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char letter : a) {
    std::size_t diagonal = row[0]++;
    for (std::size_t j = 1; j < row.size(); ++j) {
      const std::size_t replaced = diagonal + (letter == b[j - 1] ? 0 : 1);
      diagonal = std::exchange(row[j], std::min({replaced, row[j] + 1, row[j - 1] + 1}));
    }
  }
  return row.back();
}

}  // namespace

Words take_leading_options(std::span<const Option> options, const Words& words) {
  return take_options(options, words, true);
}

void take_all(const Syntax& syntax, const Words& words) {
  const Words rest = arguments_among(take_options(syntax.options, words, false), syntax.options);
  auto word = rest.begin();
  for (const Argument& argument : syntax.arguments) {
    if (word == rest.end() && argument.required) fail_usage(argument.value.name + " is missing");
    while (word != rest.end()) {
      give(argument.value, argument.value.name, *word++);
      if (!argument.repeats) break;
    }
  }
  if (word != rest.end()) fail_usage(fmt::format("'{}' is one argument too many", *word));
}

std::string suggestion(std::string_view typed, std::span<const std::string> names) {
  const auto distance = [&](const std::string& name) {
    return typed.size() > 3 && name.starts_with(typed) ? 1 : edit_distance(typed, name);
  };
  const auto best = std::ranges::min_element(names, {}, distance);
  const bool near = best != names.end() && distance(*best) <= (typed.size() > 3 ? 2 : 1);
  return near ? fmt::format("; did you mean {}?", *best) : "";
}

}  // namespace sheaf::cli
