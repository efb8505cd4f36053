#include "engine/text/unicode.h"

#include <unicode/bytestream.h>
#include <unicode/normalizer2.h>

#include "base/fail.h"

namespace sheaf::text {

void check_icu(UErrorCode status) {
  if (U_FAILURE(status)) {
    fail(ErrorCode::io, "ICU failed with {}; check its installation", u_errorName(status));
  }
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

}  // namespace sheaf::text
