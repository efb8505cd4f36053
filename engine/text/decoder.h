#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <string>
#include <string_view>

#include "base/text_window.h"
#include "sheaf/error.h"

struct UConverter;

namespace sheaf::text {

// The length of the longest prefix that is UTF-8 without a NUL.
std::size_t text_prefix_length(std::string_view bytes);

// Turns the bytes of one input after another into valid UTF-8, without a byte order mark.
class Decoder {
 public:
  // The bytes are not text in the stated encoding.
  struct NotText : Error {
    explicit NotText(const std::string& message) : Error(ErrorCode::bad_input, message) {}
  };

  // Fills a buffer, unless the input ends first, and returns the number of bytes.
  using Source = std::function<std::size_t(std::span<char>)>;

  // Empty: UTF-8. A byte order mark overrules it. Throws if ICU knows no such encoding.
  explicit Decoder(std::string encoding);

  void start(std::string name, Source source);

  // The next piece, valid until the next call; empty at the end. It ends between characters.
  std::string_view read();

  // After the first `read`: the encoding in use, and a hash of the first bytes.
  const std::string& encoding() const { return encoding_; }
  std::uint64_t first_bytes() const { return first_bytes_; }

 private:
  using Converter = std::unique_ptr<UConverter, void (*)(UConverter*)>;

  static Converter open_converter(const std::string& encoding);
  std::string_view take_byte_order_mark(std::string_view bytes);
  std::string_view convert(std::string_view bytes);
  std::string_view hold_back_partial_character(std::string_view bytes);
  [[noreturn]] void refuse(std::string_view text, std::size_t offset);

  std::string stated_encoding_;
  std::string bytes_;
  std::u16string utf16_;
  std::string utf8_;

  // Of the current input.
  std::string name_;
  Source source_;
  std::string encoding_;
  Converter converter_;  // Null for UTF-8.
  std::string held_;
  std::uint64_t first_bytes_ = 0;
  LineCounter lines_;
  bool started_ = false;
  bool ended_ = true;
};

}  // namespace sheaf::text
