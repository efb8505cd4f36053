#include "engine/text/text_queue.h"

#include <algorithm>
#include <cassert>

namespace sheaf::text {

std::size_t TextQueue::hold(std::size_t bytes) {
  while (!ended_ && read_ - consumed_.length() < bytes) {
    std::optional<TextPiece> piece = inputs_->read();
    ended_ = !piece;
    if (ended_ || piece->text.view.empty()) continue;
    held_.push_back({std::move(*piece), read_});
    read_ = held_.back().end();
  }
  return read_ - consumed_.length();
}

std::string_view TextQueue::rest_of_first_piece() const {
  if (held_.empty()) return {};
  return held_.front().piece.text.view.substr(consumed_.length() - held_.front().start);
}

std::string_view TextQueue::peek(std::size_t bytes) {
  bytes = std::min(bytes, hold(bytes));
  if (const std::string_view rest = rest_of_first_piece(); bytes <= rest.size()) {
    return rest.substr(0, bytes);
  }
  if (bytes > joined_.size()) append_to(joined_, joined_.size(), bytes - joined_.size());
  return std::string_view(joined_).substr(0, bytes);
}

void TextQueue::append_to(std::string& text, std::size_t first, std::size_t bytes) const {
  std::uint64_t at = consumed_.length() + first;
  const std::uint64_t end = at + bytes;
  assert(end <= read_);
  for (auto held = std::ranges::upper_bound(held_, at, {}, &Held::end); at < end; ++held) {
    text += held->piece.text.view.substr(at - held->start, end - at);
    at = held->end();
  }
}

void TextQueue::consume(std::size_t bytes) {
  const std::uint64_t end = consumed_.length() + bytes;
  assert(end <= read_);
  joined_.clear();
  while (consumed_.length() < end) {
    const Held& held = held_.front();
    consumed_.add(held.piece.text.view, held.piece.lines, consumed_.length() - held.start,
                  std::min(end, held.end()) - held.start);
    if (held.end() <= end) held_.pop_front();
  }
}

SharedText TextQueue::take(std::size_t bytes) {
  const std::string_view rest = rest_of_first_piece();
  SharedText text;
  if (bytes > 0 &&
      (bytes == rest.size() || (bytes < rest.size() && is_ascii_space(rest[bytes - 1])))) {
    text = {held_.front().piece.text.memory, rest.substr(0, bytes)};
  } else {
    auto copy = std::make_shared<std::string>();
    copy->reserve(bytes + kPadding);
    append_to(*copy, 0, bytes);
    text = pad_text(std::move(copy));
  }
  consume(bytes);
  return text;
}

}  // namespace sheaf::text
