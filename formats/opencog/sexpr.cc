#include "formats/opencog/sexpr.h"

#include <array>

#include "base/rejection.h"

namespace sheaf::formats {
namespace {

constexpr std::size_t kEnd = std::string_view::npos;

constexpr auto kEndsSymbol = [] {
  std::array<bool, 256> ends{};
  for (int c = 0; c < 128; ++c) {
    ends[c] = is_ascii_space(char(c)) || c == '(' || c == ')' || c == '"' || c == ';';
  }
  return ends;
}();

[[gnu::always_inline]] inline std::size_t end_of_symbol(std::string_view text, std::size_t at) {
  at = find_stop(text, at, [](auto c) { return c <= ')' || c == ';'; });  // These cover all ends.
  while (at < text.size() && !kEndsSymbol[static_cast<unsigned char>(text[at])]) ++at;
  return at;
}

// The closing quote of the string whose text begins at `first`: one after evenly many backslashes.
std::size_t end_of_string(std::string_view text, std::size_t first) {
  for (std::size_t at = text.find('"', first); at != kEnd; at = text.find('"', at + 1)) {
    std::size_t backslashes = 0;
    while (text[at - 1 - backslashes] == '\\') ++backslashes;
    if (backslashes % 2 == 0) return at;
  }
  return kEnd;
}

}  // namespace

std::string_view Expr::unescaped(std::string& scratch) const {
  if (text.find('\\') == kEnd) return text;
  scratch.clear();
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (text[at] == '\\' && (text[at + 1] == '\\' || text[at + 1] == '"')) ++at;
    scratch += text[at];
  }
  return scratch;
}

std::size_t leading_space(std::string_view text) {
  std::size_t at = 0;
  for (; at < text.size(); ++at) {
    if (text[at] == ';') {
      const std::size_t end = text.find_first_of("\r\n", at);
      if (end == kEnd) break;
      at = end;
    } else if (!is_ascii_space(text[at])) {
      break;
    }
  }
  return at;
}

std::size_t ExprParser::parse(std::string_view text) {
  if (text.empty()) return 0;
  if (text.front() != '(') reject("{} is not Atomese, where all stands in brackets", excerpt(text));
  tree_.clear();
  std::array<std::size_t, kMaxNesting> open;
  std::size_t depth = 0;
  for (std::size_t at = 0; at < text.size();) {
    const char c = text[at];
    if (c == '(') {
      if (depth == kMaxNesting) reject("lists nest more than {} deep; look for a missing )", depth);
      open[depth++] = tree_.size();
      for (++at; at < text.size() && is_ascii_space(text[at]);) ++at;
      const std::size_t end = end_of_symbol(text, at);
      tree_.push_back({text.substr(at, end - at), 1, Expr::Kind::list});
      at = end;
    } else if (c == ')') {
      const std::size_t list = open[--depth];
      tree_[list].size = std::uint32_t(tree_.size() - list);
      ++at;
      if (depth == 0) return at;
    } else if (c == '"') {
      const std::size_t end = end_of_string(text, at + 1);
      if (end == kEnd) return 0;
      tree_.push_back({text.substr(at + 1, end - at - 1), 1, Expr::Kind::string});
      at = end + 1;
    } else if (c == ';') {
      at = text.find_first_of("\r\n", at);
    } else if (is_ascii_space(c)) {
      ++at;
    } else {
      const std::size_t end = end_of_symbol(text, at);
      tree_.push_back({text.substr(at, end - at), 1, Expr::Kind::symbol});
      at = end;
    }
  }
  return 0;
}

const Expr& ExprParser::parse_whole(std::string_view text) {
  if (parse(text) == 0) reject("{} is never closed; add the missing ) or \"", excerpt(text));
  return root();
}

std::string quoted_string(std::string_view text) {
  std::string quoted = "\"";
  for (const char c : text) {
    if (c == '"' || c == '\\') quoted += '\\';
    quoted += c;
  }
  return quoted + '"';
}

}  // namespace sheaf::formats
