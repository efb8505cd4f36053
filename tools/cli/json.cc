#include "cli/json.h"

#include <cmath>

#include "cli/text.h"

namespace sheaf::cli {
namespace {

void drop_fractions(Json& json) {
  if (json.is_structured()) {
    for (Json& part : json) drop_fractions(part);
  } else if (json.is_number_float()) {
    const double number = json;
    if (number == std::floor(number) && std::abs(number) <= 0x1p53) json = std::int64_t(number);
  }
}

}  // namespace

std::string text_of(Json json) {
  drop_fractions(json);
  const auto dump = [&](bool as_ascii) {
    return json.dump(-1, ' ', as_ascii, Json::error_handler_t::replace);
  };
  // JSON lets some characters through that a terminal would obey.
  const std::string text = dump(false);
  return printable(text) == text ? text : dump(true);
}

}  // namespace sheaf::cli
