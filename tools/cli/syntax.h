// What a command takes, as plain data. The parser, the help, the man page and the shell completion
// all read it, so they cannot disagree.
#pragma once

#include <cmath>
#include <filesystem>
#include <functional>
#include <initializer_list>
#include <limits>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "sheaf/error.h"

namespace sheaf::cli {

// Throws ErrorCode::invalid_argument, which ends the command with exit code 2.
[[noreturn]] void fail_usage(const std::string& message);

// How the text of an argument, or the text after a flag, reaches its variable.
struct Value {
  enum class Kind : std::uint8_t { other, choice, file, folder };

  std::string name{};  // As the help shows it: "N", or "flat|distance". Empty for a switch.
  std::function<void(const std::string&)> take{};
  Kind kind = Kind::other;
};

struct Option {
  std::string name{};  // With its dashes.
  Value value{};
  std::string help{};
  char letter = 0;  // Of the short form, if there is one.
  bool required = false;
  std::string excludes{};  // A flag that may not be given with this one.

  // Has `take` called with the flag's text as well.
  void also(std::function<void(const std::string&)> take);
};

struct Argument {
  Value value{};
  std::string help{};
  bool required = true;
  bool repeats = false;
};

struct Syntax {
  std::string name{};
  std::string summary{};
  std::string details{};
  std::string example{};
  std::vector<Argument> arguments{};
  std::vector<Option> options{};

  Argument& argument(Value value, std::string help);
  Option& option(std::string flag, Value value, std::string help);

  // The option that has this name.
  Option& flag(std::string_view flag);
};

// Each of these throws a usage error that completes the sentence "--flag ...".
std::uint64_t parse_whole(const std::string& text, std::uint64_t least, std::uint64_t most);
double parse_real(const std::string& text, double least, double most);
std::size_t parse_choice(const std::string& text, const std::string& choices);

// Bytes, with a unit or without: 512M, 2GiB, 1.5gb. As for dd, M and MiB are 1024², and MB 1000².
std::uint64_t parse_size(const std::string& text);

// What a variable holds: T, also for an optional T.
template <class T>
using Held = typename decltype(std::optional{std::declval<T>()})::value_type;

template <class T>
Value on(T& target) {
  return {"", [&target](const std::string&) { target = true; }};
}

template <class T>
Value whole(std::string name, T& target, std::uint64_t least = 1,
            std::uint64_t most = std::numeric_limits<Held<T>>::max()) {
  return {std::move(name), [=, &target](const std::string& text) {
            target = static_cast<Held<T>>(parse_whole(text, least, most));
          }};
}

template <class T>
Value real(std::string name, T& target, double least = -HUGE_VAL, double most = HUGE_VAL) {
  return {std::move(name),
          [=, &target](const std::string& text) { target = parse_real(text, least, most); }};
}

// `choices` names the values of an enumeration in order, with bars between them.
template <class T>
Value choice(const std::string& choices, T& target) {
  return {choices,
          [=, &target](const std::string& text) {
            target = static_cast<Held<T>>(parse_choice(text, choices));
          },
          Value::Kind::choice};
}

template <class T>
Value any_text(std::string name, T& target) {
  return {std::move(name), [&target](const std::string& text) { target = text; }};
}

Value file(std::string name, std::filesystem::path& target);
Value files(std::string name, std::vector<std::filesystem::path>& target);
Value folder(std::string name, std::filesystem::path& target);

std::string joined(std::span<const std::string_view> parts, std::string_view separator);

// A choice that is kept as its name.
inline Value one_of(std::span<const std::string_view> names, std::string& target) {
  const std::string choices = joined(names, "|");
  return {choices,
          [=, &target](const std::string& text) { target = names[parse_choice(text, choices)]; },
          Value::Kind::choice};
}

}  // namespace sheaf::cli
