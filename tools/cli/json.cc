#include "cli/json.h"

#include <cmath>
#include <nlohmann/json.hpp>

#include "cli/text.h"

namespace sheaf::cli {

struct Json::Impl {  // NOLINT(bugprone-exception-escape): a null value allocates nothing.
  nlohmann::ordered_json value;
};

Json::Json() : impl_(std::make_shared<Impl>()) {}
Json::Json(bool value) : Json() { impl_->value = value; }
Json::Json(std::uint64_t number) : Json() { impl_->value = number; }
Json::Json(std::int64_t number) : Json() { impl_->value = number; }
Json::Json(std::string_view text) : Json() { impl_->value = text; }

Json::Json(double number) : Json() {
  if (number == std::floor(number) && std::abs(number) <= 0x1p53) {
    impl_->value = static_cast<std::int64_t>(number);
  } else {
    impl_->value = number;
  }
}

Json::Json(std::initializer_list<Member> members) : Json(empty_object()) {
  for (const auto& [key, value] : members) set(key, value);
}

Json Json::empty_object() {
  Json json;
  json.impl_->value = nlohmann::ordered_json::object();
  return json;
}

Json Json::empty_array() {
  Json json;
  json.impl_->value = nlohmann::ordered_json::array();
  return json;
}

Json& Json::set(std::string_view key, const Json& value) {
  impl_->value[std::string(key)] = value.impl_->value;
  return *this;
}

void Json::append(const Json& item) { impl_->value.push_back(item.impl_->value); }

std::string Json::text() const {
  const auto dump = [&](bool as_ascii) {
    return impl_->value.dump(-1, ' ', as_ascii, nlohmann::json::error_handler_t::replace);
  };
  // JSON lets some characters through that a terminal would obey.
  const std::string text = dump(false);
  return printable(text) == text ? text : dump(true);
}

}  // namespace sheaf::cli
