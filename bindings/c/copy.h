// Copies C's options into C++'s, and C++'s reports into C's.
//
// This file takes one field of each type. copy.inc, which is generated, has for each struct:
//
//   from_c(options)      the C++ options; the defaults for null
//   NAME_options(...)    the same, where C passes the fields as arguments
//   to_c(report)
//   describe(out, rows)  a table's columns, which `out` keeps
#pragma once

#include <cmath>

#include "boundary.h"
#include "sheaf/fields.h"

namespace sheaf::c {

// Set on a thread that works when the program's callbacks may be gone.
inline thread_local bool observers_muted = false;

Observer from_c(const sheaf_observer* observer);

template <HasChoices Enum>
Enum choice_of(int value, const char* name) {
  return enum_of(value, static_cast<Enum>(choices_of(Enum{}).size() - 1), name);
}

template <class To, class From>
void take(To& to, From from, const char* name) {
  if constexpr (HasChoices<To>) {
    to = choice_of<To>(from, name);
  } else if constexpr (std::is_same_v<From, const char* const*>) {
    for (; from != nullptr && *from != nullptr; ++from) to.emplace_back(*from);
  } else if constexpr (std::is_same_v<From, const char*>) {
    if (from != nullptr) to = from;
  } else if constexpr (std::is_same_v<To, Observer>) {
    to = from_c(from);
  } else {
    to = static_cast<To>(from);
  }
}

template <class To, class From>
void take(std::optional<To>& to, From from, const char* name) {
  if constexpr (std::is_pointer_v<From>) {
    if (from != nullptr) to = *from;
  } else if (std::is_floating_point_v<From> ? !std::isnan(from) : from != SHEAF_UNSET) {
    take(to.emplace(), from, name);
  }
}

#include "copy.inc"

}  // namespace sheaf::c
