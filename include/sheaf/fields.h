// Walks the fields of options and reports, so that a front end need not list them.
//
//   for_each_field(options, [](auto& value, const Field& field) { ... });
//
// visits a struct's own fields in order. choices_of(Enum{}) gives an enumeration's names.
#pragma once

#include <array>
#include <limits>
#include <string_view>
#include <type_traits>
#include <utility>

#include "sheaf/evaluate.h"
#include "sheaf/formats.h"
#include "sheaf/maintenance.h"

namespace sheaf {

struct Field {
  std::string_view keyword{};  // The name that users know.
  std::string_view help{};     // Of an option. It gives the default too.
  double least = -std::numeric_limits<double>::infinity();
  double most = std::numeric_limits<double>::infinity();
};

template <std::size_t Count>
using Names = std::array<std::string_view, Count>;

#include "sheaf/fields.inc"

template <class T>
concept HasFields = requires(const T& record) {
  name_of_struct(record);
};

template <class T>
concept HasChoices = requires(T value) {
  choices_of(value);
};

// Visits the fields of the structs within `options` too, in place of those structs. Two of them may
// share a keyword, which then sets both. But beside the parser's `method`, that of clustering is
// `cluster_method`.
template <HasFields Options, class Visit>
void for_each_option(Options& options, const Visit& visit) {
  for_each_field(options, [&]<class T>(T& value, const Field& field) {
    if constexpr (HasFields<T>) {
      for_each_option(value, [&]<class Inner>(Inner& inner, Field named) {
        if (std::is_same_v<Inner, ClusterMethod>) named.keyword = "cluster_method";
        visit(inner, named);
      });
    } else {
      visit(value, field);
    }
  });
}

template <HasChoices Enum>
constexpr std::string_view name_of_choice(Enum value) {
  return choices_of(value).at(static_cast<std::size_t>(value));
}

// The keyword of the field that has this name in C++.
constexpr std::string_view keyword_of(std::string_view name) {
  for (const auto& [field, keyword] : kKeywords) {
    if (field == name) return keyword;
  }
  return name;
}

}  // namespace sheaf
