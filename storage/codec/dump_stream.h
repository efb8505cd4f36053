// A dump is a header and then frames. Each frame's checksum is seeded with the one before, so that
// none can be lost or moved.
#pragma once

#include <iosfwd>

#include "storage/codec/commit_codec.h"

namespace sheaf::storage {

// Transfers that treat the stream as text alter one of these bytes.
inline constexpr std::string_view kDumpMagic = "\x89SheafDB\r\n\x1a\n";

class DumpWriter {
 public:
  explicit DumpWriter(std::ostream& out, std::uint32_t format = kFormatVersion);

  // Takes an encoded DumpFrame.
  void write(std::string_view frame);
  void flush();

 private:
  void require_written() const;

  std::ostream& out_;
  std::uint64_t chain_;
};

// Throws ErrorCode::damaged for a stream that is cut or altered.
class DumpReader {
 public:
  explicit DumpReader(std::istream& in);

  DumpFrame read();
  std::uint64_t bytes_read() const { return bytes_read_; }

 private:
  std::string take(std::size_t size);
  template <class Number>
  Number take();

  std::istream& in_;
  std::uint64_t bytes_read_ = 0;
  std::uint64_t chain_ = 0;
};

}  // namespace sheaf::storage
