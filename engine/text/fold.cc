#include "engine/text/fold.h"

#include <unicode/bytestream.h>
#include <unicode/casemap.h>
#include <unicode/uchar.h>
#include <unicode/uscript.h>

#include "base/scan.h"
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

// Unicode lowers İ to an i with a second dot.
void drop_second_dots(std::string& lower) {
  constexpr std::string_view kDottedTwice = "i\u0307";
  for (std::size_t at = 0; (at = lower.find(kDottedTwice, at)) != std::string::npos;) {
    lower.erase(at + 1, kDottedTwice.size() - 1);
  }
}

// A soft hyphen, a direction mark, the word joiner or an invisible operator.
bool is_layout_hint(UChar32 character) {
  return character == 0xAD || (character >= 0x2060 && character <= 0x206F) ||
         u_hasBinaryProperty(character, UCHAR_BIDI_CONTROL) != 0;
}

// A ligature such as ﬁ, or a letter in the shape that it takes in one place within a word.
bool is_presentation_form(UChar32 character) {
  const bool in_range = character == U'Ĳ' || character == U'ĳ' ||
                        (character >= 0xFB00 && character <= 0xFDFF) ||
                        (character >= 0xFE70 && character <= 0xFEFC);
  return in_range && u_isalpha(character);
}

UScriptCode script_of(UChar32 character) {
  return UScriptCode(u_getIntPropertyValue(character, UCHAR_SCRIPT));
}

// Whether a joiner or non-joiner after this character is part of a spelling, as in Persian, the
// scripts of India and emoji.
bool takes_joiner(UChar32 character) {
  const UScriptCode script = script_of(character);
  if (script == USCRIPT_COMMON) {  // Digits too count as emoji.
    return character > 0x7F && u_hasBinaryProperty(character, UCHAR_EMOJI) != 0;
  }
  return script != USCRIPT_LATIN && script != USCRIPT_GREEK && script != USCRIPT_CYRILLIC;
}

}  // namespace

std::string plain_spelling(std::string_view text) {
  std::string plain;
  UChar32 base = ' ';  // The last character that is no accent or joiner.
  for (std::size_t at = 0; at < text.size();) {
    const std::size_t start = at;
    UChar32 character = 0;
    U8_NEXT(text, at, text.size(), character);
    if (is_layout_hint(character)) continue;
    if (u_hasBinaryProperty(character, UCHAR_JOIN_CONTROL) != 0 && !takes_joiner(base)) continue;
    if (script_of(character) != USCRIPT_INHERITED) base = character;

    const std::string_view bytes = text.substr(start, at - start);
    const std::string letters = is_presentation_form(character) ? text::to_nfkc(bytes) : "";
    // A few stand for a whole phrase, and stay as they are.
    plain += letters.empty() || letters.find(' ') != std::string::npos ? bytes : letters;
  }
  return text::to_nfc(plain);
}

std::string fold_case(std::string_view word, Case letter_case) {
  if (letter_case == Case::keep || word == kWall) return std::string(word);
  if (text::is_ascii(word)) return ascii_lower(word);
  std::string lower;
  icu::StringByteSink sink(&lower);
  UErrorCode status = U_ZERO_ERROR;
  icu::CaseMap::utf8ToLower(/*locale=*/"", 0, word, sink, nullptr, status);
  text::check_icu(status);
  drop_second_dots(lower);
  return lower;
}

std::string fold_query(std::string_view word, Case letter_case) {
  std::string cased = fold_case(word, letter_case);
  if (text::is_ascii(cased)) return cased;
  std::string composed = plain_spelling(cased);
  straighten_inner_apostrophes(composed);
  return composed;
}

}  // namespace sheaf
