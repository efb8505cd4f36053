// Raw text becomes words one chunk at a time:
//
// 1. The chunk gets its plain spelling, and is split at Unicode's other spaces into runs.
// 2. ICU finds the words of each run. Underscores at a word's edge are split off.
// 3. Each closing mark takes the quotes and brackets after it, and ends the sentence unless it
//    belongs to an abbreviation or a name, or a comma or the like follows.

#include "engine/text/word_splitter.h"

#include <unicode/uchar.h>

#include <algorithm>

#include "engine/text/fold.h"
#include "engine/text/syntax.h"

namespace sheaf::text {
namespace {

// Those that hardly ever end a sentence.
constexpr std::string_view kAbbreviations[] = {
    "capt", "cf", "col", "dr", "gen",  "gov", "hon", "lt", "messrs", "mlle", "mme", "mr",
    "mrs",  "ms", "mt",  "pp", "prof", "rev", "sgt", "st", "viz",    "vol",  "vs"};

// Those that do so unless a number follows.
constexpr std::string_view kAbbreviationsBeforeNumbers[] = {
    "approx", "apr", "art", "aug", "ca",  "ch",  "chap", "dec", "eq", "feb", "fig", "figs", "jan",
    "jul",    "jun", "mar", "no",  "nos", "nov", "nr",   "oct", "op", "p",   "sec", "sep",  "sept"};

static_assert(std::ranges::is_sorted(kAbbreviations) &&
              std::ranges::is_sorted(kAbbreviationsBeforeNumbers));

// Unicode's line and paragraph separators.
bool ends_paragraph(UChar32 character) { return character == 0x2028 || character == 0x2029; }

bool is_space(UChar32 character) {
  constexpr UChar32 kZeroWidthSpace = 0x200B;
  constexpr UChar32 kByteOrderMark = 0xFEFF;  // Within a text, files have been joined.
  return u_isUWhiteSpace(character) || character == kZeroWidthSpace || character == kByteOrderMark;
}

bool is_ascii_letter(char byte) { return (byte | 0x20) >= 'a' && (byte | 0x20) <= 'z'; }

USentenceBreak role_of(const RawWord& word) { return sentence_role(first_character(word.text)); }

bool is_mark(const RawWord& word) {
  const USentenceBreak role = role_of(word);
  return role == U_SB_ATERM || role == U_SB_STERM;
}

bool is_alphanumeric(const RawWord& word) { return u_isalnum(first_character(word.text)); }

bool is_closing(const RawWord& word) {
  const auto type = u_charType(first_character(word.text));
  return type == U_END_PUNCTUATION || type == U_FINAL_PUNCTUATION || is_mark(word);
}

bool is_closing_or_quote(const RawWord& word) {
  return is_closing(word) || word.text == "\"" || word.text == "'" || word.text == "_";
}

bool continues_sentence(const RawWord& word) { return role_of(word) == U_SB_SCONTINUE; }

// One letter, or a capital and one more byte, as in `Ph`.
bool is_initials(std::string_view part) {
  const UChar32 first = first_character(part);
  if (!u_isalpha(first)) return false;
  return part.size() == std::size_t(U8_LENGTH(first)) ||
         (part.size() == 2 && u_isupper(first) && is_ascii_letter(part[1]));
}

// A title, an initial as in `J.`, or initials between full stops as in `e.g.` and `Ph.D.`.
bool is_abbreviation(std::string_view word) {
  if (const std::size_t stop = word.rfind('.'); stop != word.npos) {
    const std::string_view first = word.substr(0, word.find('.'));
    return is_initials(word.substr(stop + 1)) && (is_initials(first) || first.size() == 2);
  }
  const UChar32 first = first_character(word);
  if (word.size() == std::size_t(U8_LENGTH(first))) return u_isupper(first) && word != "I";
  // `et al.`, but not the name Al.
  return word == "al" || std::ranges::binary_search(kAbbreviations, fold_case(word, Case::lower));
}

// Whether an ASCII mark runs on into more of a name, as in `x?y`, `x._y` or `Inc.'s`. `last` is
// that mark, or the last of the quotes after it.
bool runs_on(const RawWord& last, const RawWord& next) {
  if (last.text == "'" || last.text == "’") return role_of(next) == U_SB_LOWER;
  return (last.text == "_" || (is_mark(last) && is_ascii(last.text))) && is_alphanumeric(next) &&
         role_of(next) != U_SB_OLETTER;
}

// Decides whether the marks and closing quotes from `first` to `last` end a sentence.
void judge_marks(std::span<RawWord> run, std::size_t first, std::size_t last) {
  const bool stops_a_word = first == last && first > 0 && run[first].text == ".";
  if (stops_a_word && is_abbreviation(run[first - 1].text)) return;
  if (last + 1 < run.size()) {
    run[last].closes = !runs_on(run[last], run[last + 1]) && !continues_sentence(run[last + 1]);
    return;
  }
  run[last].closes = true;
  run[last].of_number =
      stops_a_word && std::ranges::binary_search(kAbbreviationsBeforeNumbers,
                                                 fold_case(run[first - 1].text, Case::lower));
}

void find_sentence_ends(std::span<RawWord> run) {
  const auto goes_on = [](const RawWord& word) {
    return is_alphanumeric(word) || continues_sentence(word);
  };
  // Where only punctuation is left, all of it closes: quotes differ from language to language.
  const std::size_t tail = run.rend() - std::find_if(run.rbegin(), run.rend(), goes_on);
  for (std::size_t i = 0; i < run.size(); ++i) {
    if (!is_mark(run[i])) continue;
    const std::size_t first = i;
    while (i + 1 < run.size() && (i >= tail || is_closing_or_quote(run[i + 1]))) ++i;
    judge_marks(run, first, i);
  }
  if (is_closing(run[0]) && std::ranges::none_of(run, is_alphanumeric)) {
    for (RawWord& word : run) word.trails = true;
  }
  if (u_isdigit(first_character(run[0].text))) run[0].trails = run[0].of_number = true;
}

}  // namespace

std::span<const RawWord> WordSplitter::split(std::string_view chunk) {
  words_.clear();
  if (std::ranges::all_of(chunk, is_ascii_letter)) return words_ = {{chunk}};

  if (!is_ascii(chunk)) {
    plain_ = plain_spelling(chunk).append(kPadding, ' ');
    chunk = {plain_.data(), plain_.size() - kPadding};
  }
  std::size_t start = 0;
  for (std::size_t at = 0; at < chunk.size();) {
    const std::size_t end = at;
    UChar32 character = 0;
    U8_NEXT(chunk, at, chunk.size(), character);
    if (!is_space(character)) continue;
    split_run(chunk.substr(start, end - start));
    if (ends_paragraph(character)) words_.insert(words_.end(), 2, {"\n"});
    start = at;
  }
  split_run(chunk.substr(start));
  return words_;
}

void WordSplitter::split_run(std::string_view run) {
  if (run.empty()) return;
  const std::size_t before = words_.size();
  boundaries_.set_text(run);
  for (std::size_t start = 0, end = 0; start < run.size(); start = end) {
    end = boundaries_.next();
    add_word(run.substr(start, end - start));
  }
  find_sentence_ends(std::span(words_).subspan(before));
}

// Underscores join `snake_case`, but around `_very_` they are punctuation.
void WordSplitter::add_word(std::string_view word) {
  const std::size_t first = word.find_first_not_of('_');
  for (std::size_t at = 0; at < word.size(); at += words_.back().text.size()) {
    words_.push_back({word.substr(at, at == first ? word.find_last_not_of('_') + 1 - at : 1)});
  }
}

}  // namespace sheaf::text
