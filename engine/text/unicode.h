#pragma once

#include <unicode/brkiter.h>
#include <unicode/uchar.h>

#include <memory>
#include <string>
#include <string_view>

namespace sheaf::text {

// ICU fails on valid text only when memory or its own data is missing.
void check_icu(UErrorCode status);

bool is_ascii(std::string_view text);
std::string to_nfc(std::string_view utf8);
std::string to_nfkc(std::string_view utf8);

// Whether a word is the wall, or has no letter and no digit.
bool is_punctuation(std::string_view utf8);

// Negative if the text is empty, or ends within it.
UChar32 first_character(std::string_view utf8);

// What Unicode's rules for sentences make of a character.
USentenceBreak sentence_role(UChar32 character);

// Unicode's word boundaries, as byte offsets. The end of the text is the last. Like the roles
// above, they do not depend on the release of ICU: `@` is a letter, and a colon joins nothing.
class WordBoundaries {
 public:
  WordBoundaries();

  void set_text(std::string_view utf8);
  std::size_t next() { return iterator_->next(); }
  std::size_t following(std::size_t offset) {
    return iterator_->following(static_cast<std::int32_t>(offset));
  }

 private:
  std::unique_ptr<icu::BreakIterator> iterator_;
  icu::LocalUTextPointer text_;
  std::string shown_;  // What ICU sees.
};

}  // namespace sheaf::text
