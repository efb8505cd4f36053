#include <algorithm>
#include <cctype>

#include "formats/opencog/atoms_in.h"
#include "formats/opencog/opencog.h"
#include "formats/reading/blocks.h"

namespace sheaf::formats {
namespace {

void read_form(const Expr& form, Sink& sink) {
  const bool sets_count = form.is_list("cog-set-tv!");
  if (!sets_count && !form.is_list("cog-set-value!")) return read_atom(form, {}, sink);

  std::vector<const Expr*> arguments;
  for (const Expr& argument : form) arguments.push_back(&argument);
  if (arguments.size() != (sets_count ? 2 : 3)) {
    reject("{} takes an atom, {}and a value", form.text, sets_count ? "" : "a key ");
  }
  const KeyedValue value{sets_count ? ValueKey::count : key_of(*arguments[1]), arguments.back()};
  read_atom(*arguments.front(), {&value, 1}, sink);
}

void read_forms(std::string_view& text, bool ends_file, Sink& sink) {
  ExprParser parser;
  while (true) {
    text.remove_prefix(leading_space(text));
    if (begins(text, kByteOrderMark)) {
      text.remove_prefix(kByteOrderMark.size());
      continue;
    }
    // A comment or a mark may go on in the next block.
    if (text.empty() || text.starts_with(';') || (!ends_file && begins(kByteOrderMark, text)))
      return;
    const std::size_t size = parser.parse(text);
    if (size == 0 && !ends_file) return;
    if (size == 0) reject("this form is never closed; add the missing ) or \"");
    read_form(parser.root(), sink);
    text.remove_prefix(size);
  }
}

}  // namespace

bool is_atomese(std::string_view head) {
  head.remove_prefix(leading_space(head));
  if (head.size() < 2 || head[0] != '(' || !std::isalpha(static_cast<unsigned char>(head[1]))) {
    return false;
  }
  head.remove_prefix(std::min(head.find_first_of(" \t\r\n(\";,", 1), head.size()));
  head.remove_prefix(leading_space(head));
  return head.starts_with('(') || head.starts_with('"');
}

void read_atomese(TextWindow& input, const ImportTarget& target) {
  constexpr std::size_t kHeadingBytes = 256;
  const std::string_view head = input.peek(kHeadingBytes);
  if (head.substr(0, leading_space(head)).find(kUnorderedLine) != head.npos) {
    target.sink.expect_both_directions();
  }
  target.sink.let_repeats_replace();
  read_in_blocks(input, target.sink, read_forms);
}

}  // namespace sheaf::formats
