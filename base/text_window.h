#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>

namespace sheaf {

// The most that one row, line or Atomese form may take.
inline constexpr std::size_t kMaxRecordBytes = 16 << 20;
void check_record_size(std::size_t size);

// It stands before a record where files have been joined.
inline constexpr std::string_view kByteOrderMark = "\uFEFF";

// Counts LF, CRLF and CR in text that comes in pieces.
class LineCounter {
 public:
  void pass(std::string_view text);
  std::uint64_t line() const { return line_; }

 private:
  std::uint64_t line_ = 1;
  char last_ = ' ';
};

// Turns CRLF and CR into LF, from the byte `first` on.
void turn_returns_to_line_feeds(std::string& bytes, std::size_t first = 0);

// The same for text that comes in pieces.
class LineFeeds {
 public:
  // Valid as long as `piece`, and until the next call.
  std::string_view convert(std::string_view piece);

 private:
  std::string converted_;
  bool after_cr_ = false;
};

// Takes the first line off `text`, and returns it without its end.
std::string_view take_line(std::string_view& text);

// A window that moves over the text of one file.
class TextWindow {
 public:
  // `read` gives the next piece of text, and nothing at the end.
  TextWindow(std::string name, std::function<std::string_view()> read)
      : name_(std::move(name)), read_(std::move(read)) {}

  const std::string& name() const { return name_; }

  // What has been read but not consumed. Reading more invalidates it.
  std::string_view window() const { return std::string_view(buffer_).substr(start_); }

  // Whether the window reaches the end of the file.
  bool ended() const { return ended_; }

  // The window, grown to at least `size` bytes unless the file ends first.
  std::string_view peek(std::size_t size);

  // Doubles the window, for a record that does not fit; false at the end of the file.
  bool grow();

  // The next line without its end, which stays in the window.
  std::optional<std::string_view> peek_line();
  void consume_line();

  void consume(std::size_t size) { start_ += size; }

  // Up to the start of the window.
  LineCounter lines_passed() const;
  std::string place() const { return place(lines_passed().line()); }
  std::string place(std::uint64_t line) const;

 private:
  std::string name_;
  std::function<std::string_view()> read_;
  std::string buffer_;
  std::size_t start_ = 0;
  bool ended_ = false;
  LineCounter dropped_;  // Of the text before the buffer.
};

}  // namespace sheaf
