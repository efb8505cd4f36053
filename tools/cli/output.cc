#include "cli/output.h"

#include <fmt/format.h>
#include <poll.h>
#include <unistd.h>

#include <cstring>
#include <utility>

#include "cli/text.h"
#include "sheaf/error.h"

namespace sheaf::cli {
namespace {

constexpr std::size_t kBufferBytes = 1 << 16;

}  // namespace

Output::Output(Console& console) : console_(console), columns_(terminal_columns(STDOUT_FILENO)) {
  stream_.exceptions(std::ios::badbit);
}

void Output::write(std::string_view text) {
  buffer_ += text;
  if (columns_ == 0) {
    if (buffer_.size() >= kBufferBytes) flush();
  } else if (const std::size_t last = text.rfind('\n'); last != std::string_view::npos) {
    // Whole lines alone, since a piece may end inside a character.
    buffer_.resize(buffer_.size() - text.size() + last + 1);
    flush();
    buffer_ = text.substr(last + 1);
  }
}

void Output::flush() {
  const std::string bytes = std::exchange(buffer_, {});
  if (columns_ == 0) return send(bytes);
  console_.erase_progress();
  send(printable(bytes, "\n\t"));
}

void Output::send(std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t written = ::write(STDOUT_FILENO, bytes.data(), bytes.size());
    if (written >= 0) {
      bytes.remove_prefix(written);
    } else if (errno == EAGAIN) {
      pollfd writable{STDOUT_FILENO, POLLOUT, 0};
      poll(&writable, 1, -1);
    } else if (errno != EINTR) {
      reader_left_ = errno == EPIPE;
      throw Error(ErrorCode::io,
                  fmt::format("cannot write to standard output: {}; send it somewhere else",
                              std::strerror(errno)));
    }
  }
}

std::streamsize Output::xsputn(const char* bytes, std::streamsize size) {
  write({bytes, static_cast<std::size_t>(size)});
  return size;
}

Output::int_type Output::overflow(int_type byte) {
  if (byte != traits_type::eof()) write(std::string(1, traits_type::to_char_type(byte)));
  return traits_type::not_eof(byte);
}

void JsonStream::add(Json item) {
  out_.write(std::exchange(empty_, false) ? "[\n" : ",\n");
  out_.write(text_of(std::move(item)));
}

void JsonStream::finish() { out_.write(empty_ ? "[]\n" : "\n]\n"); }

}  // namespace sheaf::cli
