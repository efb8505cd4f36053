#include "cli/syntax.h"

#include <fmt/format.h>
#include <strings.h>

#include <algorithm>
#include <charconv>
#include <sstream>

namespace sheaf::cli {
namespace {

template <class T>
bool read_all(std::string_view text, T& number) {
  const auto [end, error] = std::from_chars(text.begin(), text.end(), number);
  return error == std::errc{} && end == text.end();
}

std::filesystem::path parse_path(const std::string& text) {
  if (text.empty()) fail_usage("is empty; give it a path");
  return text;
}

// 0 if it is no unit.
double bytes_in(const std::string& unit) {
  const auto is = [&](const std::string& name) {
    return strcasecmp(unit.c_str(), name.c_str()) == 0;
  };
  if (is("") || is("B")) return 1;
  int power = 1;
  for (const std::string prefix : {"K", "M", "G", "T"}) {
    if (is(prefix) || is(prefix + "iB")) return std::pow(1024.0, power);
    if (is(prefix + "B")) return std::pow(1000.0, power);
    ++power;
  }
  return 0;
}

}  // namespace

void fail_usage(const std::string& message) { throw Error(ErrorCode::invalid_argument, message); }

Argument& Syntax::argument(Value value, std::string help) {
  return arguments.emplace_back(Argument{std::move(value), std::move(help)});
}

Option& Syntax::option(std::string flag, Value value, std::string help) {
  return options.emplace_back(Option{std::move(flag), std::move(value), std::move(help)});
}

Option& Syntax::flag(std::string_view flag) {
  return options.at(std::ranges::find(options, flag, &Option::name) - options.begin());
}

void Option::also(std::function<void(const std::string&)> take) {
  value.take = [first = std::move(value.take), second = std::move(take)](const std::string& text) {
    first(text);
    second(text);
  };
}

std::uint64_t parse_whole(const std::string& text, std::uint64_t least, std::uint64_t most) {
  std::uint64_t number = 0;
  if (read_all(text, number) && number >= least && number <= most) return number;
  const bool open_ended = most >= UINT32_MAX && number <= most;
  fail_usage(open_ended
                 ? fmt::format("takes a whole number of {} or more, not '{}'", least, text)
                 : fmt::format("takes a whole number from {} to {}, not '{}'", least, most, text));
}

double parse_real(const std::string& text, double least, double most) {
  double number = 0;
  if (read_all(text, number) && std::isfinite(number) && number >= least && number <= most) {
    return number;
  }
  const std::string range = std::isfinite(most)    ? fmt::format(" from {:g} to {:g}", least, most)
                            : std::isfinite(least) ? fmt::format(" of {:g} or more", least)
                                                   : "";
  fail_usage(fmt::format("takes a number{}, not '{}'", range, text));
}

std::size_t parse_choice(const std::string& text, const std::string& choices) {
  std::istringstream list(choices);
  std::size_t index = 0;
  for (std::string name; std::getline(list, name, '|'); ++index) {
    if (strcasecmp(name.c_str(), text.c_str()) == 0) return index;
  }
  fail_usage(fmt::format("takes one of {}, not '{}'", choices, text));
}

std::uint64_t parse_size(const std::string& text) {
  const std::size_t digits = std::min(text.find_first_not_of("0123456789."), text.size());
  const std::size_t unit = std::min(text.find_first_not_of(' ', digits), text.size());
  double number = 0;
  const double bytes =
      read_all(text.substr(0, digits), number) ? number * bytes_in(text.substr(unit)) : 0;
  if (bytes >= 1 && bytes < 0x1p63) return static_cast<std::uint64_t>(bytes);
  fail_usage(fmt::format("takes a size such as 512M or 2GiB, not '{}'", text));
}

Value file(std::string name, std::filesystem::path& target) {
  return {std::move(name), [&target](const std::string& text) { target = parse_path(text); },
          Value::Kind::file};
}

Value files(std::string name, std::vector<std::filesystem::path>& target) {
  return {std::move(name),
          [&target](const std::string& text) { target.push_back(parse_path(text)); },
          Value::Kind::file};
}

Value folder(std::string name, std::filesystem::path& target) {
  Value value = file(std::move(name), target);
  value.kind = Value::Kind::folder;
  return value;
}

std::string joined(std::span<const std::string_view> parts, std::string_view separator) {
  std::string text;
  for (std::size_t i = 0; i < parts.size(); ++i) text.append(i > 0 ? separator : "") += parts[i];
  return text;
}

}  // namespace sheaf::cli
