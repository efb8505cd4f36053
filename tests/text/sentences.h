// Sentences as lines, with a space between tokens.
#pragma once

#include <fmt/ranges.h>

#include "sheaf/text.h"
#include "tests/support/support.h"

namespace sheaf::test {

using Lines = std::vector<std::string>;

inline SentenceVisitor collect_into(Lines& lines) {
  return [&lines](auto tokens) { lines.push_back(fmt::to_string(fmt::join(tokens, " "))); };
}

inline Lines sentences_of(std::string_view text, const TextOptions& options = {}) {
  Lines lines;
  tokenize_text(text, options, collect_into(lines));
  return lines;
}

inline Lines sentences_in(const Paths& paths, const TextOptions& options = {}) {
  Lines lines;
  tokenize_files(paths, options, collect_into(lines));
  return lines;
}

inline std::string repeated(std::string_view text, std::size_t times) {
  std::string all;
  while (times-- > 0) all += text;
  return all;
}

}  // namespace sheaf::test
