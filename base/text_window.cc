#include "base/text_window.h"

#include <algorithm>
#include <utility>

#include "base/rejection.h"

namespace sheaf {

void check_record_size(std::size_t size) {
  if (size > kMaxRecordBytes) {
    reject("a record is longer than {} MiB; look for a quote or bracket that is never closed",
           kMaxRecordBytes >> 20);
  }
}

void LineCounter::pass(std::string_view text) {
  constexpr std::size_t kStripe = 64;  // Loops of a fixed length compile to vector instructions.
  const auto begins_line_end = [](char before, char byte) -> std::uint8_t {
    return (byte == '\r') | ((byte == '\n') & (before != '\r'));
  };
  if (text.empty()) return;
  line_ += begins_line_end(std::exchange(last_, text.back()), text[0]);
  for (; text.size() > kStripe; text.remove_prefix(kStripe)) {
    std::uint8_t ends = 0;
    for (std::size_t i = 0; i < kStripe; ++i) ends += begins_line_end(text[i], text[i + 1]);
    line_ += ends;
  }
  for (std::size_t i = 1; i < text.size(); ++i) line_ += begins_line_end(text[i - 1], text[i]);
}

void turn_returns_to_line_feeds(std::string& bytes, std::size_t first) {
  std::size_t kept = bytes.find('\r', first);
  if (kept == std::string::npos) return;
  for (std::size_t at = kept; at < bytes.size();) {
    if (bytes[++at] != '\n') bytes[kept++] = '\n';
    const std::size_t next = std::min(bytes.find('\r', at), bytes.size());
    std::string::traits_type::move(&bytes[kept], &bytes[at], next - at);
    kept += next - at;
    at = next;
  }
  bytes.resize(kept);
}

std::string_view LineFeeds::convert(std::string_view piece) {
  if (piece.empty()) return piece;
  if (std::exchange(after_cr_, piece.ends_with('\r')) && piece.starts_with('\n')) {
    piece.remove_prefix(1);
  }
  if (piece.find('\r') == piece.npos) return piece;
  turn_returns_to_line_feeds(converted_ = piece);
  return converted_;
}

std::string_view take_line(std::string_view& text) {
  const auto end = std::ranges::find_if(text, [](char c) { return c == '\n' || c == '\r'; });
  const std::string_view line(text.begin(), end);
  text.remove_prefix(line.size());
  if (text.starts_with('\r')) text.remove_prefix(1);
  if (text.starts_with('\n')) text.remove_prefix(1);
  return line;
}

std::string_view TextWindow::peek(std::size_t size) {
  if (window().size() >= size || ended_) return window();
  dropped_.pass(std::string_view(buffer_).substr(0, start_));
  buffer_.erase(0, start_);
  start_ = 0;
  while (buffer_.size() < size && !ended_) {
    const std::string_view piece = read_();
    buffer_ += piece;
    ended_ = piece.empty();
  }
  return window();
}

bool TextWindow::grow() {
  const std::size_t size = window().size();
  check_record_size(size);
  return peek(std::min(2 * size, kMaxRecordBytes) + 1).size() > size;
}

std::optional<std::string_view> TextWindow::peek_line() {
  while (true) {
    std::string_view rest = window();
    const std::size_t size = take_line(rest).size();
    // Only text after the line shows that its end is whole.
    if (rest.empty() && grow()) continue;
    if (window().empty()) return std::nullopt;
    return window().substr(0, size);
  }
}

void TextWindow::consume_line() {
  std::string_view rest = window();
  take_line(rest);
  consume(window().size() - rest.size());
}

LineCounter TextWindow::lines_passed() const {
  LineCounter counter = dropped_;
  counter.pass(std::string_view(buffer_).substr(0, start_));
  return counter;
}

std::string TextWindow::place(std::uint64_t line) const {
  return fmt::format("{}:{}", name_, line);
}

}  // namespace sheaf
