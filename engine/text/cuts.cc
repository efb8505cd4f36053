#include "engine/text/cuts.h"

#include <unicode/uchar.h>

#include "engine/text/unicode.h"

namespace sheaf::text {
namespace {

constexpr std::size_t kNoCut = std::string_view::npos;
constexpr std::size_t kTextReach = 4 * kMaxWordBytes;  // NFC may shrink a word to a third.
constexpr std::size_t kParseReach = 16 << 20;
constexpr std::size_t kBoundaryContext = 64;  // A boundary nearer to the end may not be one.

std::size_t after_space(std::string_view text, std::size_t from) {
  const std::size_t space = text.find_first_of(kAsciiSpaces, from);
  return space == kNoCut ? kNoCut : space + 1;
}

// Before a letter, it is known whether the sentence has ended: no closing quote can follow, nor
// the number of `No. 5`.
std::size_t before_word(std::string_view text, std::size_t from) {
  while ((from = after_space(text, from)) < text.size()) {
    if (u_isalpha(first_character(text.substr(from)))) return from;
  }
  return kNoCut;
}

std::size_t after_blank_line(std::string_view text, std::size_t from) {
  while ((from = text.find('\n', from)) != kNoCut) {
    from = text.find_first_not_of(" \t", from + 1);
    if (from != kNoCut && text[from] == '\n') return from + 1;
  }
  return kNoCut;
}

// Chinese and Japanese are segmented from one punctuation mark to the next, so a cut there is best.
std::size_t at_word_boundary(std::string_view text, std::size_t from) {
  WordBoundaries boundaries;
  boundaries.set_text(text);
  const std::size_t first = boundaries.following(from);
  std::size_t previous = first;
  for (std::size_t at = first; at + kBoundaryContext < text.size(); at = boundaries.next()) {
    const UChar32 before = first_character(text.substr(previous));
    const bool may_join = std::u32string_view(U".!?'’_").find(char32_t(before)) != kNoCut;
    if (u_ispunct(before) && !may_join && u_isalnum(first_character(text.substr(at)))) return at;
    previous = at;
  }
  return first + kBoundaryContext < text.size() ? first : kNoCut;
}

}  // namespace

std::size_t cut_reach(Syntax syntax) { return holds_parses(syntax) ? kParseReach : kTextReach; }

std::size_t find_cut(Syntax syntax, std::string_view text, std::size_t from) {
  if (holds_parses(syntax)) return after_blank_line(text, from);
  return is_raw(syntax) ? before_word(text, from) : after_space(text, from);
}

std::size_t force_cut(Syntax syntax, std::string_view text, std::size_t from, const Place& place) {
  if (holds_parses(syntax)) {
    place.refuse("no blank line follows within {} MiB; end each parse with one", kParseReach >> 20);
  }
  std::size_t cut = after_space(text, from);
  if (cut == kNoCut && is_raw(syntax)) cut = at_word_boundary(text, from);
  if (cut == kNoCut) place.refuse_long_token();
  return cut;
}

}  // namespace sheaf::text
