#include "engine/text/unicode.h"

#include <unicode/bytestream.h>
#include <unicode/normalizer2.h>
#include <unicode/uchar.h>

#include <algorithm>

#include "base/fail.h"
#include "sheaf/types.h"

namespace sheaf::text {
namespace {

// Characters whose role in words or sentences has changed between releases of ICU. Each is shown to
// ICU as another, which has as many bytes and the same role in all of them.
struct StandIn {
  std::u32string_view disputed;
  char32_t shown;
};

constexpr StandIn kStandIns[] = {
    {U"@", U'a'},
    {U":", U'-'},
    {U";", U','},
    {U"¸", U'¦'},
    {U"ʕ", U'é'},
    {U"；﹔", U'，'},
    {U"：﹕︐︔", U'、'},
    {U"។៕⳹⳺⳻︒︕︖", U'。'},
    // The signs that stand before a number become digits, and the one before Syriac a letter.
    {U"\u0600\u0601\u0602\u0603\u0604\u0605\u06DD", U'\u0660'},
    {U"\u0890\u0891\u08E2\u19DA", U'\u0967'},
    {U"\U000110BD\U000110CD", U'\U00011066'},
    {U"\u070F", U'\u0710'},
};

UChar32 stand_in_for(UChar32 character) {
  if (character < 0x80 && (character < ':' || character > '@')) return character;
  for (const auto& [disputed, shown] : kStandIns) {
    if (disputed.find(char32_t(character)) != disputed.npos) return UChar32(shown);
  }
  return character;
}

std::string normalize(std::string_view utf8, const icu::Normalizer2* (*get_form)(UErrorCode&)) {
  UErrorCode status = U_ZERO_ERROR;
  const icu::Normalizer2* form = get_form(status);
  check_icu(status);
  std::string normal;
  icu::StringByteSink sink(&normal);
  form->normalizeUTF8(0, utf8, sink, nullptr, status);
  check_icu(status);
  return normal;
}

}  // namespace

void check_icu(UErrorCode status) {
  if (U_FAILURE(status)) {
    fail(ErrorCode::io, "ICU failed with {}; check its installation", u_errorName(status));
  }
}

bool is_ascii(std::string_view text) {
  return std::ranges::all_of(text, [](unsigned char byte) { return byte < 0x80; });
}

std::string to_nfc(std::string_view utf8) {
  return normalize(utf8, icu::Normalizer2::getNFCInstance);
}

std::string to_nfkc(std::string_view utf8) {
  return normalize(utf8, icu::Normalizer2::getNFKCInstance);
}

bool is_punctuation(std::string_view utf8) {
  if (utf8 == kWall) return true;
  for (std::size_t at = 0; at < utf8.size();) {
    UChar32 character = 0;
    U8_NEXT(utf8, at, utf8.size(), character);
    if (character >= 0 && (U_GET_GC_MASK(character) & (U_GC_L_MASK | U_GC_N_MASK)) != 0) {
      return false;
    }
  }
  return true;
}

UChar32 first_character(std::string_view utf8) {
  UChar32 character = U_SENTINEL;
  std::size_t at = 0;
  if (!utf8.empty()) U8_NEXT(utf8, at, utf8.size(), character);
  return character;
}

USentenceBreak sentence_role(UChar32 character) {
  return USentenceBreak(u_getIntPropertyValue(stand_in_for(character), UCHAR_SENTENCE_BREAK));
}

WordBoundaries::WordBoundaries() {
  UErrorCode status = U_ZERO_ERROR;
  iterator_.reset(icu::BreakIterator::createWordInstance(icu::Locale::getRoot(), status));
  text_.adoptInstead(utext_openUTF8(nullptr, "", 0, &status));
  check_icu(status);
}

void WordBoundaries::set_text(std::string_view utf8) {
  shown_ = utf8;
  for (std::size_t at = 0; at < utf8.size();) {
    std::size_t start = at;
    UChar32 character = 0;
    U8_NEXT(utf8, at, utf8.size(), character);
    const UChar32 shown = stand_in_for(character);
    if (shown != character) U8_APPEND_UNSAFE(shown_, start, shown);
  }
  UErrorCode status = U_ZERO_ERROR;
  utext_openUTF8(text_.getAlias(), shown_.data(), std::ssize(shown_), &status);
  iterator_->setText(text_.getAlias(), status);
  check_icu(status);
}

}  // namespace sheaf::text
