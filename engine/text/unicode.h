#pragma once

#include <unicode/brkiter.h>

#include <memory>
#include <string>
#include <string_view>

namespace sheaf::text {

// ICU fails on valid text only when memory or its own data is missing.
void check_icu(UErrorCode status);

bool is_ascii(std::string_view text);
std::string to_nfc(std::string_view utf8);

// Negative if the text is empty, or ends within it.
UChar32 first_character(std::string_view utf8);

// Unicode's word boundaries, as byte offsets. The end of the text is the last.
class WordBoundaries {
 public:
  WordBoundaries();

  // `utf8` must outlive the walk through it.
  void set_text(std::string_view utf8);
  std::size_t next() { return iterator_->next(); }
  std::size_t following(std::size_t offset) {
    return iterator_->following(static_cast<std::int32_t>(offset));
  }

 private:
  std::unique_ptr<icu::BreakIterator> iterator_;
  icu::LocalUTextPointer text_;
};

}  // namespace sheaf::text
