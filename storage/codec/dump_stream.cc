#include "storage/codec/dump_stream.h"

#include <xxhash.h>

#include <cstring>
#include <istream>
#include <ostream>

#include "base/fail.h"

namespace sheaf::storage {
namespace {

// The largest frame holds the learner's state.
constexpr std::uint64_t kMostFrameBytes = 32 << 20;

std::uint64_t chained(std::uint64_t chain, std::string_view frame) {
  return XXH3_64bits_withSeed(frame.data(), frame.size(), chain);
}

template <class Number>
std::string_view bytes_of(const Number& number) {
  return {reinterpret_cast<const char*>(&number), sizeof number};
}

}  // namespace

DumpWriter::DumpWriter(std::ostream& out, std::uint32_t format) : out_(out), chain_(format) {
  out_ << kDumpMagic << bytes_of(format);
}

void DumpWriter::write(std::string_view frame) {
  chain_ = chained(chain_, frame);
  out_ << bytes_of(std::uint64_t{frame.size()}) << bytes_of(chain_) << frame;
  require_written();
}

void DumpWriter::flush() {
  out_.flush();
  require_written();
}

void DumpWriter::require_written() const {
  if (!out_) {
    fail(ErrorCode::io, "cannot write the dump: check that its disk has room or its pipe is open");
  }
}

template <class Number>
Number DumpReader::take() {
  Number number = 0;
  std::memcpy(&number, take(sizeof number).data(), sizeof number);
  return number;
}

DumpReader::DumpReader(std::istream& in) : in_(in) {
  if (take(kDumpMagic.size()) != kDumpMagic) fail(ErrorCode::damaged, "it does not begin like one");
  chain_ = take<std::uint32_t>();
  require_readable_format("the dump", chain_);
}

DumpFrame DumpReader::read() {
  const std::uint64_t start = bytes_read_;
  const auto size = take<std::uint64_t>();
  const auto checksum = take<std::uint64_t>();
  const std::string bytes = take(size <= kMostFrameBytes ? size : 0);
  chain_ = chained(chain_, bytes);
  if (chain_ != checksum)
    fail(ErrorCode::damaged, "the frame at byte {} fails its checksum", start);
  DumpFrame frame = decode_frame(bytes);
  if (frame.end && in_.peek() != std::istream::traits_type::eof()) {
    fail(ErrorCode::damaged, "more follows its end at byte {}", bytes_read_);
  }
  return frame;
}

std::string DumpReader::take(std::size_t size) {
  std::string bytes(size, '\0');
  in_.read(bytes.data(), static_cast<std::streamsize>(size));
  bytes_read_ += in_.gcount();
  if (in_.bad()) fail(ErrorCode::io, "cannot read the dump after byte {}", bytes_read_);
  if (!in_) fail(ErrorCode::damaged, "it is cut off after {} bytes", bytes_read_);
  return bytes;
}

}  // namespace sheaf::storage
