#include "engine/text/text_piece.h"

#include "engine/text/syntax.h"

namespace sheaf::text {

SharedText pad_text(std::shared_ptr<std::string> bytes, std::size_t first) {
  const std::size_t size = bytes->size() - first;
  const std::string_view padded = bytes->append(kPadding, ' ');
  return {std::move(bytes), padded.substr(first, size)};
}

}  // namespace sheaf::text
