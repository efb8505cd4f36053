// The library's results as the arrays and classes of sheaf/records.py and sheaf/reports.py.
#pragma once

#include <nanobind/ndarray.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/string_view.h>

#include "arguments.h"
#include "sheaf/shards.h"

namespace sheaf::python {

// The dtype that has T's layout, by its name in sheaf/records.py. Null if there is none.
template <class T>
inline constexpr const char* kDtype = nullptr;
template <>
inline constexpr const char* kDtype<std::uint32_t> = "ID";
template <>
inline constexpr const char* kDtype<WordId> = "ID";
template <>
inline constexpr const char* kDtype<DisjunctId> = "ID";
template <>
inline constexpr const char* kDtype<std::uint64_t> = "SIZE";
template <>
inline constexpr const char* kDtype<double> = "COUNT";
template <>
inline constexpr const char* kDtype<float> = "VECTOR_VALUE";
template <>
inline constexpr const char* kDtype<Link> = "LINK";
template <>
inline constexpr const char* kDtype<Pair> = "PAIR";
template <>
inline constexpr const char* kDtype<Section> = "SECTION";
template <>
inline constexpr const char* kDtype<Membership> = "MARKED_MEMBERSHIP";
template <>
inline constexpr const char* kDtype<Similarity> = "SIMILARITY";
template <>
inline constexpr const char* kDtype<RowSimilarity> = "ROW_SIMILARITY";

static_assert(sizeof(Link) == 8 && sizeof(Pair) == 24 && sizeof(Section) == 16 &&
              sizeof(Membership) == 24 && sizeof(Similarity) == 16 && sizeof(RowSimilarity) == 12);

// Compressed sparse rows.
struct SparseRows {
  std::vector<std::uint64_t> starts{};
  std::vector<std::uint32_t> columns{};
  std::vector<double> values{};
};

struct Bytes {
  std::string bytes{};
};

inline nb::object from_module(const char* module, const char* name) {
  return nb::module_::import_(module).attr(name);
}

template <class T>
requires std::is_arithmetic_v<T> || std::is_convertible_v<T, std::string_view> nb::object to_python(
    const T& value) {
  return nb::cast(value);
}

template <class T>
nb::object to_python(const std::optional<T>& value);
template <class T>
nb::object to_python(std::vector<T> values);
template <class T>
nb::object to_python(std::span<const T> values);

nb::object to_python(WordId id);
nb::object to_python(const std::filesystem::path& path);
nb::object to_python(shards::Survey survey);
nb::object to_python(const std::map<std::string, std::uint64_t>& counts);
nb::object to_python(Rules rules);
nb::object to_python(const Bytes& value);
nb::object to_python(SparseRows rows);
nb::object to_python(Parses parses);
nb::object to_python(DenseVectors vectors);
nb::object to_python(const Word& word);
nb::object to_python(const Connector& connector);
nb::object to_python(const Disjunct& disjunct);
nb::object to_python(const Histogram& histogram);

template <HasChoices Enum>
nb::object to_python(Enum value) {
  return nb::cast(name_of_choice(value));
}

template <HasFields Report>
nb::object to_python(Report report) {
  nb::dict fields;
  for_each_field(report, [&](const auto& value, const Field& field) {
    fields[nb::cast(field.keyword)] = to_python(value);
  });
  return from_module("sheaf.reports", "_CLASSES")[nb::cast(name_of_struct(report))](**fields);
}

template <class T>
nb::object to_python(const std::optional<T>& value) {
  return value ? to_python(*value) : nb::none();
}

// An array that takes over the vector's memory, or else a list.
template <class T>
nb::object to_python(std::vector<T> values) {
  if constexpr (kDtype<T> != nullptr) {
    auto* owned = new std::vector<T>(std::move(values));
    const nb::capsule owner(owned,
                            [](void* p) noexcept { delete static_cast<std::vector<T>*>(p); });
    const nb::ndarray<nb::numpy, std::uint8_t> bytes(owned->data(), {owned->size() * sizeof(T)},
                                                     owner);
    return from_module("sheaf.records", "_array_of")(bytes, kDtype<T>);
  } else {
    nb::list list;
    for (const T& value : values) list.append(to_python(value));
    return list;
  }
}

template <class T>
nb::object to_python(std::span<const T> values) {
  return to_python(std::vector<T>(values.begin(), values.end()));
}

}  // namespace sheaf::python
