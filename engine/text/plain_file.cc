#include "engine/text/plain_file.h"

#include <unicode/utf8.h>

#include <algorithm>
#include <cassert>

#include "base/text_window.h"
#include "engine/text/decoder.h"
#include "engine/text/syntax.h"

namespace sheaf::text {
namespace {

// The first place from `at` on that lies neither within a character nor within a CRLF.
std::size_t piece_border(std::string_view bytes, std::size_t at) {
  if (at >= bytes.size()) return bytes.size();
  if (bytes.substr(at - 1).starts_with("\r\n")) return at + 1;
  const std::size_t furthest = std::min(at + U8_MAX_LENGTH - 1, bytes.size());
  while (at < furthest && U8_IS_TRAIL(bytes[at])) ++at;
  return at;
}

}  // namespace

std::shared_ptr<std::string> StringPool::borrow() const {
  auto string = std::make_unique<std::string>();
  if (const std::scoped_lock lock(idle_->mutex); idle_->strings.empty()) {
    idle_->strings.reserve(++idle_->made);  // So that taking it back cannot fail.
  } else {
    *string = std::move(idle_->strings.back());
    idle_->strings.pop_back();
  }
  return {string.release(), [idle = idle_](std::string* returned) {
            const std::unique_ptr<std::string> owned(returned);
            const std::scoped_lock lock(idle->mutex);
            idle->strings.push_back(std::move(*owned));
          }};
}

PlainFile::PlainFile(const ListedFile& file, std::size_t piece_bytes, unsigned threads,
                     StringPool pool, std::stop_token stop)
    : read_at_(open_at_random(file, std::move(stop))),
      size_(file.size),
      piece_bytes_(piece_bytes),
      threads_(threads),
      pool_(std::move(pool)) {
  assert(piece_bytes >= U8_MAX_LENGTH);
  ahead_.push_back(std::async(std::launch::deferred, &PlainFile::read, this, 0));
  ahead_.front().wait();
}

std::optional<TextPiece> PlainFile::next() {
  if (ended_) return std::nullopt;
  while (ahead_.size() <= threads_) {
    const std::uint64_t number = given_ + ahead_.size();
    if (!ahead_.empty() && number * piece_bytes_ >= size_) break;
    ahead_.push_back(std::async(&PlainFile::read, this, number));
  }
  Read first = ahead_.front().get();
  ahead_.pop_front();
  ++given_;
  bad_ = first.bad;
  ended_ = first.last || first.bad;
  return std::move(first.piece);
}

PlainFile::Read PlainFile::read(std::uint64_t number) const {
  const std::size_t before = number == 0 ? 0 : 1;
  const std::size_t wanted = before + piece_bytes_ + U8_MAX_LENGTH;
  const std::shared_ptr<std::string> memory = pool_.borrow();
  std::string& bytes = *memory;
  bytes.reserve(1 + piece_bytes_ + U8_MAX_LENGTH + kPadding);
  bytes.resize(wanted);
  bytes.resize(read_at_(number * piece_bytes_ - before, bytes));

  const bool last = bytes.size() < wanted;
  const std::size_t first = number > 0                          ? piece_border(bytes, before)
                            : bytes.starts_with(kByteOrderMark) ? kByteOrderMark.size()
                                                                : 0;
  const std::size_t end = last ? bytes.size() : piece_border(bytes, before + piece_bytes_);
  bytes.resize(first + text_prefix_length(std::string_view(bytes).substr(first, end - first)));
  const bool bad = bytes.size() < end;
  turn_returns_to_line_feeds(bytes, first);
  return {TextPiece(pad_text(memory, first)), last, bad};
}

}  // namespace sheaf::text
