#pragma once

#include <cstdint>
#include <string_view>

#include "base/fail.h"
#include "base/scan.h"
#include "base/text_window.h"
#include "sheaf/grammar.h"

namespace sheaf::text {

// The edition of the rules that split raw text. A change to any token or sentence end raises it.
inline constexpr std::uint32_t kTokenRules = 2;

// How an input's text divides into sentences and tokens.
enum class Syntax : std::uint8_t { raw, tokenized, ull, conllu, lines };

constexpr Syntax syntax_of(const TextOptions& options) {
  return options.tokenized ? Syntax::tokenized : options.lines ? Syntax::lines : Syntax::raw;
}
constexpr Syntax syntax_of(ParseFormat format) {
  return format == ParseFormat::ull ? Syntax::ull : Syntax::conllu;
}
constexpr bool holds_parses(Syntax syntax) {
  return syntax == Syntax::ull || syntax == Syntax::conllu;
}
constexpr bool is_raw(Syntax syntax) { return syntax == Syntax::raw || syntax == Syntax::lines; }
constexpr bool line_ends_sentence(Syntax syntax) { return syntax != Syntax::raw; }
constexpr Case default_case(Syntax syntax) { return is_raw(syntax) ? Case::lower : Case::keep; }

// Text is read in whole machine words, so this many bytes must be readable after it.
inline constexpr std::size_t kPadding = 16;

inline constexpr std::string_view kAsciiSpaces = " \t\n\v\f\r";

// One stands at the start of a line where files have been joined.
constexpr std::string_view without_byte_order_marks(std::string_view text) {
  while (text.starts_with(kByteOrderMark)) text.remove_prefix(kByteOrderMark.size());
  return text;
}

// A line of an input, for messages.
struct Place {
  std::string_view name;
  std::uint64_t line = 1;

  template <class... Args>
  [[noreturn]] void refuse(fmt::format_string<Args...> format, Args&&... args) const {
    fail(ErrorCode::bad_input, "{}:{}: {}", name, line,
         fmt::format(format, std::forward<Args>(args)...));
  }

  [[noreturn]] void refuse_long_token() const {
    refuse("a token is longer than the limit of {} bytes; remove it, or split it with white space",
           kMaxWordBytes);
  }
};

}  // namespace sheaf::text
