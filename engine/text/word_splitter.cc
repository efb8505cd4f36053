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

bool is_space(UChar32 character) {
  constexpr UChar32 kZeroWidthSpace = 0x200B;
  constexpr UChar32 kByteOrderMark = 0xFEFF;  // Within a text, files have been joined.
  return u_isUWhiteSpace(character) || character == kZeroWidthSpace || character == kByteOrderMark;
}

bool is_ascii_letter(char byte) { return (byte | 0x20) >= 'a' && (byte | 0x20) <= 'z'; }

std::int32_t sentence_role(const RawWord& word) {
  return u_getIntPropertyValue(first_character(word.text), UCHAR_SENTENCE_BREAK);
}

bool is_mark(const RawWord& word) {
  const std::int32_t role = sentence_role(word);
  return role == U_SB_ATERM || role == U_SB_STERM;
}

bool is_alphanumeric(const RawWord& word) {
  return u_isalnum(first_character(
      word.text.substr(std::min(word.text.find_first_not_of('_'), word.text.size()))));
}

bool is_closing(const RawWord& word) {
  const auto type = u_charType(first_character(word.text));
  return type == U_END_PUNCTUATION || type == U_FINAL_PUNCTUATION || is_mark(word);
}

bool is_closing_or_quote(const RawWord& word) {
  return is_closing(word) || word.text == "\"" || word.text == "'";
}

bool continues_sentence(const RawWord& word) {
  return sentence_role(word) == U_SB_SCONTINUE || word.text == ";";
}

// A title, an initial as in `J.`, or single letters between full stops as in `e.g.`.
bool is_abbreviation(std::string_view word) {
  word.remove_prefix(std::min(word.find_first_not_of('_'), word.size()));
  const UChar32 first = first_character(word);
  if (first < 0) return false;
  const std::size_t size = U8_LENGTH(first);
  if (word.size() == size) return u_isupper(first) && word != "I";
  if (word[size] == '.') return u_isalpha(first) && word[word.size() - size - 1] == '.';
  return std::ranges::binary_search(kAbbreviations, fold_case(word, Case::lower));
}

// Whether the marks and closing quotes from `first` to `last` end a sentence.
bool ends_sentence(std::span<const RawWord> run, std::size_t first, std::size_t last) {
  if (first == last && first > 0 && run[first].text == "." &&
      is_abbreviation(run[first - 1].text)) {
    return false;
  }
  if (last + 1 == run.size()) return true;
  const RawWord& next = run[last + 1];
  const bool within_name = is_mark(run[last]) && is_ascii(run[last].text) &&
                           is_alphanumeric(next) && sentence_role(next) != U_SB_OLETTER;
  return !within_name && !continues_sentence(next);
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
    run[i].closes = ends_sentence(run, first, i);
  }
  if (is_closing(run[0]) && std::ranges::none_of(run, is_alphanumeric)) {
    for (RawWord& word : run) word.trails = true;
  }
}

}  // namespace

std::span<const RawWord> WordSplitter::split(std::string_view chunk) {
  words_.clear();
  if (std::ranges::all_of(chunk, is_ascii_letter)) return words_ = {{chunk}};

  if (!is_ascii(chunk)) {
    composed_ = to_nfc(chunk).append(kPadding, ' ');
    chunk = {composed_.data(), composed_.size() - kPadding};
  }
  std::size_t start = 0;
  for (std::size_t at = 0; at < chunk.size();) {
    const std::size_t end = at;
    UChar32 character = 0;
    U8_NEXT(chunk, at, chunk.size(), character);
    if (!is_space(character)) continue;
    split_run(chunk.substr(start, end - start));
    start = at;
  }
  split_run(chunk.substr(start));
  return words_;
}

void WordSplitter::split_run(std::string_view run) {
  if (run.empty()) return;
  const std::size_t before = words_.size();
  boundaries_.set_text(run);
  for (std::size_t start = 0; start < run.size(); start += words_.back().text.size()) {
    words_.push_back({run.substr(start, boundaries_.next() - start)});
  }
  find_sentence_ends(std::span(words_).subspan(before));
}

}  // namespace sheaf::text
