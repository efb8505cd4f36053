#include "engine/text/treebank.h"

#include <algorithm>

#include "engine/text/block_cutter.h"
#include "engine/text/fold.h"

namespace sheaf::text {
namespace {

using Fields = std::vector<std::string_view>;

// The lines of one parse, and the place of the first.
struct Paragraph {
  std::vector<std::string_view> lines;
  Place first;

  Place place(std::size_t line) const { return {first.name, first.line + line}; }
};

std::string_view take_until(char separator, std::string_view& text) {
  const std::string_view taken = text.substr(0, text.find(separator));
  text.remove_prefix(std::min(taken.size() + 1, text.size()));
  return taken;
}

std::string_view trim(std::string_view text) {
  while (!text.empty() && is_ascii_space(text.front())) text.remove_prefix(1);
  while (!text.empty() && is_ascii_space(text.back())) text.remove_suffix(1);
  return text;
}

void split_on_spaces(std::string_view line, Fields& fields) {
  fields.clear();
  while (!(line = trim(line)).empty()) {
    fields.emplace_back(line.begin(), std::ranges::find_if(line, is_ascii_space));
    line.remove_prefix(fields.back().size());
  }
}

constexpr auto to_index = to_number<std::uint32_t>;

void check_length(std::string_view token, const Place& place) {
  if (token.size() > kMaxWordBytes) place.refuse_long_token();
}

// A score may follow the two words.
bool is_ull_link(const Fields& fields) {
  return (fields.size() == 4 || (fields.size() == 5 && to_number<double>(fields[4]))) &&
         to_index(fields[0]) && to_index(fields[2]);
}

// `tokens` begin with the wall.
std::uint32_t ull_position(std::string_view number, std::string_view word, const Fields& tokens,
                           const Place& place) {
  const std::uint32_t position = to_index(number).value_or(0);
  if (position >= tokens.size()) {
    place.refuse(
        "position {} is outside its sentence, whose last is {}; mend the link, or part the tokens "
        "with plain spaces, not no-break ones",
        position, tokens.size() - 1);
  }
  const std::string_view token = tokens[position];
  if (word != token && fold_case(word, Case::lower) != fold_case(token, Case::lower)) {
    place.refuse("position {} holds `{}`, not `{}`; count from 1, with 0 for {}", position, token,
                 word, kWall);
  }
  return position;
}

void read_ull(const Paragraph& paragraph, ParsedSentence& sentence, Fields& fields) {
  Fields& tokens = sentence.tokens;
  split_on_spaces(paragraph.lines[0], tokens);
  if (paragraph.lines.size() == 1 && is_ull_link(tokens)) {
    paragraph.first.refuse("this link has no sentence; remove the blank line above it");
  }
  for (const std::string_view token : tokens) check_length(token, paragraph.first);
  if (tokens[0] != kWall) tokens.insert(tokens.begin(), kWall);

  for (std::size_t i = 1; i < paragraph.lines.size(); ++i) {
    const Place place = paragraph.place(i);
    split_on_spaces(paragraph.lines[i], fields);
    if (!is_ull_link(fields)) {
      place.refuse("this is not a ULL link, `i word j word`; put a blank line before a sentence");
    }
    const std::uint32_t a = ull_position(fields[0], fields[1], tokens, place);
    const std::uint32_t b = ull_position(fields[2], fields[3], tokens, place);
    if (a == b) place.refuse("position {} links to itself; remove the link", a);
    sentence.links.push_back({std::min(a, b), std::max(a, b)});
  }
  if (std::ranges::find(sentence.links, 0U, &Link::left) != sentence.links.end()) return;
  tokens.erase(tokens.begin());
  for (Link& link : sentence.links) link = {link.left - 1, link.right - 1};
}

// `3-4` is a multiword token, and `3.1` an empty node.
bool is_conllu_extra(std::string_view id) {
  const std::size_t separator = id.find_first_of("-.");
  return separator != std::string_view::npos && to_index(id.substr(0, separator)) &&
         to_index(id.substr(separator + 1));
}

void read_conllu(const Paragraph& paragraph, ParsedSentence& sentence, Fields& fields) {
  enum Column { kId = 0, kForm = 1, kUpos = 3, kHead = 6, kMisc = 9, kColumns = 10 };
  std::uint32_t highest_head = 0;
  Place highest_place;
  for (std::size_t i = 0; i < paragraph.lines.size(); ++i) {
    const Place place = paragraph.place(i);
    std::string_view line = paragraph.lines[i];
    if (line.starts_with('#')) continue;
    for (fields.clear(); !line.empty();) fields.push_back(trim(take_until('\t', line)));
    if (fields.size() != kColumns) {
      place.refuse(
          "a CoNLL-U line has 10 columns between tabs, but this has {}; mend it, or begin "
          "it with # if it is a comment",
          fields.size());
    }
    if (is_conllu_extra(fields[kId])) continue;

    const auto id = static_cast<std::uint32_t>(sentence.tokens.size() + 1);
    if (to_index(fields[kId]) != id) {
      place.refuse(
          "the ID is `{}` where {} is due; number the words from 1, with a blank line "
          "between sentences and none within",
          fields[kId], id);
    }
    const std::optional<std::uint32_t> head = to_index(fields[kHead]);
    if (!head || head == id) {
      place.refuse("the HEAD is `{}`; give another word's ID, or 0 for the root", fields[kHead]);
    }
    if (fields[kForm].empty()) place.refuse("the FORM is empty; give the word");
    check_length(fields[kForm], place);
    if (*head > highest_head) std::tie(highest_head, highest_place) = std::pair(*head, place);
    sentence.tokens.push_back(fields[kForm]);
    sentence.tags.push_back(fields[kUpos]);
    // Our own parses mark a HEAD that is there only so that the sentence has one root.
    const bool on_wall = *head == 0 || fields[kMisc] == "Link=Wall";
    sentence.heads.push_back(on_wall ? 0 : *head);
    if (!on_wall && fields[kMisc] != "Link=None")
      sentence.links.push_back({std::min(id, *head) - 1, std::max(id, *head) - 1});
  }
  if (highest_head > sentence.tokens.size()) {
    highest_place.refuse("the HEAD {} is outside its sentence of {} words; mend it", highest_head,
                         sentence.tokens.size());
  }
}

void put_in_order(std::vector<Link>& links) {
  std::ranges::sort(links, {}, [](Link link) { return std::pair(link.left, link.right); });
  links.erase(std::unique(links.begin(), links.end()), links.end());
}

}  // namespace

void ParsedSentence::add_wall() {
  if (tokens[0] == kWall) return;
  tokens.insert(tokens.begin(), kWall);
  for (Link& link : links) link = {link.left + 1, link.right + 1};
  for (std::uint32_t i = 0; i < heads.size(); ++i) {
    if (heads[i] == 0) links.push_back({0, i + 1});
  }
  put_in_order(links);
}

void read_parses(std::string_view text, Syntax syntax, Place place, const ParsedVisitor& visit) {
  Paragraph paragraph;
  ParsedSentence sentence;
  Fields fields;
  for (; !text.empty(); place.line += paragraph.lines.size() + 1) {
    paragraph.first = place;
    paragraph.lines.clear();
    for (std::string_view line;
         !(line = trim(without_byte_order_marks(take_until('\n', text)))).empty();) {
      paragraph.lines.push_back(line);
    }
    if (paragraph.lines.empty()) continue;

    sentence.tokens.clear();
    sentence.links.clear();
    sentence.tags.clear();
    sentence.heads.clear();
    (syntax == Syntax::ull ? read_ull : read_conllu)(paragraph, sentence, fields);
    put_in_order(sentence.links);
    if (!sentence.tokens.empty()) visit(sentence);
  }
}

void read_treebank(const Paths& paths, ParseFormat format, const std::string& encoding,
                   const ParsedVisitor& visit) {
  const Syntax syntax = syntax_of(format);
  BlockCutter cutter(open_files(list_files(paths).files, {encoding}), syntax);
  while (const std::optional<TextBlock> block = cutter.next()) {
    read_parses(block->text(), syntax, block->place(), visit);
  }
}

}  // namespace sheaf::text
