#pragma once

#include "sheaf/text.h"

namespace sheaf::evaluate {

// How alike people found two words.
struct Rating {
  std::string a;
  std::string b;
  double value;
};

// Throws ErrorCode::bad_input with the file and the line.
std::vector<Rating> read_ratings(const Paths& paths, const std::string& encoding);

}  // namespace sheaf::evaluate
