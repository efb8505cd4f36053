#include "engine/text/unicode.h"

#include <unicode/bytestream.h>
#include <unicode/normalizer2.h>

#include <algorithm>

#include "base/fail.h"

namespace sheaf::text {

void check_icu(UErrorCode status) {
  if (U_FAILURE(status)) {
    fail(ErrorCode::io, "ICU failed with {}; check its installation", u_errorName(status));
  }
}

bool is_ascii(std::string_view text) {
  return std::ranges::all_of(text, [](unsigned char byte) { return byte < 0x80; });
}

std::string to_nfc(std::string_view utf8) {
  UErrorCode status = U_ZERO_ERROR;
  const icu::Normalizer2* nfc = icu::Normalizer2::getNFCInstance(status);
  check_icu(status);
  std::string composed;
  icu::StringByteSink sink(&composed);
  nfc->normalizeUTF8(0, utf8, sink, nullptr, status);
  check_icu(status);
  return composed;
}

UChar32 first_character(std::string_view utf8) {
  UChar32 character = U_SENTINEL;
  std::size_t at = 0;
  if (!utf8.empty()) U8_NEXT(utf8, at, utf8.size(), character);
  return character;
}

WordBoundaries::WordBoundaries() {
  UErrorCode status = U_ZERO_ERROR;
  iterator_.reset(icu::BreakIterator::createWordInstance(icu::Locale::getRoot(), status));
  text_.adoptInstead(utext_openUTF8(nullptr, "", 0, &status));
  check_icu(status);
}

void WordBoundaries::set_text(std::string_view utf8) {
  UErrorCode status = U_ZERO_ERROR;
  utext_openUTF8(text_.getAlias(), utf8.data(), static_cast<std::int64_t>(utf8.size()), &status);
  iterator_->setText(text_.getAlias(), status);
  check_icu(status);
}

}  // namespace sheaf::text
