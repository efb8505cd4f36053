// S-expressions as data. Nothing here evaluates one.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "base/scan.h"

namespace sheaf::formats {

inline constexpr std::size_t kMaxNesting = 64;

// One expression of a tree that lies in prefix order. Iterating gives a list's items after its
// head.
struct Expr {
  enum class Kind : std::uint8_t { list, symbol, string };

  class Iterator {
   public:
    explicit Iterator(const Expr* at) : at_(at) {}
    const Expr& operator*() const { return *at_; }
    void operator++() { at_ += at_->size; }
    bool operator==(const Iterator&) const = default;

   private:
    const Expr* at_;
  };

  std::string_view text;  // A list's head, a symbol, or a string with its escapes.
  std::uint32_t size;     // In expressions, with all that it holds.
  Kind kind;

  Iterator begin() const { return Iterator(this + 1); }
  Iterator end() const { return Iterator(this + size); }
  [[gnu::always_inline]] bool is_list(std::string_view head) const {
    return kind == Kind::list && text.size() == head.size() && begins(text, head);
  }

  // A string's text. `scratch` holds it if it had escapes.
  std::string_view unescaped(std::string& scratch) const;
};

// The size of the blanks and whole comments at the start of `text`.
std::size_t leading_space(std::string_view text);

class ExprParser {
 public:
  // Parses the list that starts `text`, and returns its size, or 0 if the text ends first. Rejects
  // anything else, and nesting beyond kMaxNesting.
  std::size_t parse(std::string_view text);

  // Likewise, and rejects a list that is cut short.
  const Expr& parse_whole(std::string_view text);

  // Valid as long as the text, and until the next parse.
  const Expr& root() const { return tree_.front(); }

 private:
  std::vector<Expr> tree_;
};

// `text` in quotes.
std::string quoted_string(std::string_view text);

}  // namespace sheaf::formats
