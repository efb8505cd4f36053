#pragma once

#include <memory>
#include <string>
#include <vector>

#include "engine/text/fingerprint.h"
#include "engine/text/syntax.h"

namespace sheaf::text {

// Text, and a share in the memory that holds it.
struct SharedText {
  std::shared_ptr<const std::string> memory{};
  std::string_view view{};  // At least kPadding bytes follow.
};

// Puts kPadding spaces after `bytes`, of which all from `first` on is the text.
inline SharedText pad_text(std::shared_ptr<std::string> bytes, std::size_t first = 0) {
  const std::size_t size = bytes->size() - first;
  const std::string_view padded = bytes->append(kPadding, ' ');
  return {std::move(bytes), padded.substr(first, size)};
}

// Some of an input's text. It is made on any thread, so that the one thread which cuts the input
// into blocks need not search it for lines.
struct TextPiece {
  explicit TextPiece(SharedText padded) : text(std::move(padded)), lines(hash_lines(text.view)) {}

  SharedText text;
  std::vector<HashedLine> lines;
};

}  // namespace sheaf::text
