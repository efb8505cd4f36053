// Standard output.
#pragma once

#include <ostream>
#include <streambuf>

#include "cli/console.h"
#include "cli/json.h"

namespace sheaf::cli {

// A failed write throws. A pipe or a file gets the bytes as they are; a terminal gets them a line
// at a time, made printable.
class Output : public std::streambuf {
 public:
  explicit Output(Console& console);

  void write(std::string_view text);
  void flush();
  std::ostream& stream() { return stream_; }

  // The terminal's width, or 0 for a pipe or a file.
  std::size_t columns() const { return columns_; }

  // Whether a write failed because the reader of the pipe has left, as `head` does.
  bool reader_left() const { return reader_left_; }

 private:
  std::streamsize xsputn(const char* bytes, std::streamsize size) override;
  int_type overflow(int_type byte) override;
  void send(std::string_view bytes);

  Console& console_;
  std::size_t columns_;
  std::string buffer_;
  bool reader_left_ = false;
  std::ostream stream_{this};
};

// An array that is written as it grows, an item a line.
class JsonStream {
 public:
  explicit JsonStream(Output& out) : out_(out) {}

  void add(Json item);
  void finish();

 private:
  Output& out_;
  bool empty_ = true;
};

}  // namespace sheaf::cli
