#pragma once

#include <functional>
#include <nlohmann/json.hpp>
#include <string>

namespace sheaf::cli {

using Json = nlohmann::ordered_json;

// An array of the items, each as `convert` makes it.
template <class Items, class Convert = std::identity>
Json array_of(const Items& items, const Convert& convert = {}) {
  Json array = Json::array();
  for (const auto& item : items) array.push_back(convert(item));
  return array;
}

// On one line. A NaN is null, and a whole number has no fraction.
std::string text_of(Json json);

}  // namespace sheaf::cli
