// A JSON value. It keeps nlohmann-json, which is slow to compile, in one file.
#pragma once

#include <cstdint>
#include <functional>
#include <initializer_list>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace sheaf::cli {

class Json {
 public:
  using Member = std::pair<std::string_view, Json>;

  Json();  // null
  Json(bool value);
  Json(double number);  // A NaN is null, and a whole number has no fraction.
  Json(std::uint64_t number);
  Json(std::int64_t number);
  Json(std::uint32_t number) : Json(std::uint64_t{number}) {}
  Json(std::string_view text);
  Json(const std::string& text) : Json(std::string_view(text)) {}
  Json(const char* text) : Json(std::string_view(text)) {}
  Json(std::initializer_list<Member> members);

  template <class T>
  Json(const std::optional<T>& value) : Json(value ? Json(*value) : Json()) {}

  // An array of the items, each as `convert` makes it.
  template <class Items, class Convert = std::identity>
  static Json array(const Items& items, const Convert& convert = {}) {
    Json result = empty_array();
    for (const auto& item : items) result.append(Json(convert(item)));
    return result;
  }

  static Json empty_object();

  // Adds a member to an object.
  Json& set(std::string_view key, const Json& value);

  // On one line.
  std::string text() const;

 private:
  struct Impl;

  static Json empty_array();
  void append(const Json& item);

  std::shared_ptr<Impl> impl_;
};

}  // namespace sheaf::cli
