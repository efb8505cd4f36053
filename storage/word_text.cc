#include "storage/word_text.h"

#include <unicode/ustring.h>

#include "sheaf/types.h"

namespace sheaf::storage {

bool is_word_text(std::string_view text) {
  if (text.empty() || text.size() > kMaxWordBytes) return false;
  UErrorCode status = U_ZERO_ERROR;
  u_strFromUTF8(nullptr, 0, nullptr, text.data(), static_cast<int>(text.size()), &status);
  return status != U_INVALID_CHAR_FOUND && text.find('\0') == std::string_view::npos;
}

}  // namespace sheaf::storage
