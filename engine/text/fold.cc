#include "engine/text/fold.h"

#include <unicode/bytestream.h>
#include <unicode/casemap.h>

#include "engine/text/unicode.h"

namespace sheaf {
namespace {

void straighten_inner_apostrophes(std::string& word) {
  for (const std::string_view curly : {"’", "‘"}) {
    for (std::size_t at = 1; (at = word.find(curly, at)) != std::string::npos; ++at) {
      if (at + curly.size() < word.size()) word.replace(at, curly.size(), "'");
    }
  }
}

}  // namespace

std::string fold_case(std::string_view word, Case letter_case) {
  if (letter_case == Case::keep || word == kWall) return std::string(word);
  std::string lower;
  if (text::is_ascii(word)) {
    lower = word;
    for (char& byte : lower) byte += byte >= 'A' && byte <= 'Z' ? 'a' - 'A' : 0;
    return lower;
  }
  icu::StringByteSink sink(&lower);
  UErrorCode status = U_ZERO_ERROR;
  icu::CaseMap::utf8ToLower(/*locale=*/"", 0, word, sink, nullptr, status);
  text::check_icu(status);
  return lower;
}

std::string fold_query(std::string_view word, Case letter_case) {
  std::string cased = fold_case(word, letter_case);
  if (text::is_ascii(cased)) return cased;
  std::string composed = text::to_nfc(cased);
  straighten_inner_apostrophes(composed);
  return composed;
}

}  // namespace sheaf
