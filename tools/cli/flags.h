// The flags that the library's options give, and the arguments that several commands share.
#pragma once

#include <algorithm>

#include "cli/syntax.h"
#include "sheaf/fields.h"
#include "sheaf/wording.h"

namespace sheaf::cli {

struct Settings {
  OpenOptions open{};
  bool json = false;
  bool quiet = false;
  bool help = false;
  bool version = false;
};

std::vector<Option> global_options(Settings& settings);

void add_store(Syntax& syntax, std::filesystem::path& store);
void add_new_or_old_store(Syntax& syntax, std::filesystem::path& store);
Argument& add_inputs(Syntax& syntax, Paths& paths);

// Names an option by its flag, and a call by its command.
std::string in_command_terms(const Mention& mention);

// Adds the flag for one option, or lets a flag of that name that is there set this option too.
void add_flag(Syntax& syntax, const Field& field, Value value);

// How a flag's text reaches an option. It takes nothing if the command sets that option itself.
template <class T>
Value value_of(T& target, const Field& field) {
  using Type = Held<T>;
  if constexpr (std::is_same_v<Type, bool>) {
    return {"", [&target, given = target != T{true}](const std::string&) { target = given; }};
  } else if constexpr (HasChoices<Type>) {
    return choice(joined(choices_of(Type{}), "|"), target);
  } else if constexpr (std::is_integral_v<Type>) {
    return whole("N", target, static_cast<std::uint64_t>(std::max(field.least, 0.0)),
                 std::isfinite(field.most) ? static_cast<Type>(field.most)
                                           : std::numeric_limits<Type>::max());
  } else if constexpr (std::is_floating_point_v<Type>) {
    return real("X", target, field.least, field.most);
  } else if constexpr (std::is_same_v<Type, std::chrono::seconds>) {
    return {"N", [&target](const std::string& text) {
              target = Type(parse_whole(text, 0, UINT32_MAX));
            }};
  } else if constexpr (std::is_same_v<Type, std::string>) {
    return any_text("NAME", target);
  } else if constexpr (std::is_same_v<Type, std::vector<std::string>>) {
    return {"TEXT", [&target](const std::string& text) { target.push_back(text); }};
  } else if constexpr (std::is_same_v<Type, std::filesystem::path>) {
    return file("PATH", target);
  } else {
    return {};
  }
}

using Keywords = std::vector<std::string_view>;

// The rules that matter only where pairs are counted.
inline const Keywords kPairRules = {"window", "weight", "unordered", "adjacent"};

// Adds a flag for each of the options, but for those `left_out`.
template <HasFields Options>
void add_flags(Syntax& syntax, Options& options, const Keywords& left_out = {}) {
  for_each_option(options, [&](auto& target, const Field& field) {
    if (std::ranges::count(left_out, field.keyword) == 0)
      add_flag(syntax, field, value_of(target, field));
  });
}

// For a command whose flags include these options.
void relate_cluster_flags(Syntax& syntax, ClusterOptions& options);

}  // namespace sheaf::cli
