#include "engine/text/gunzip.h"

#include <zlib.h>

#include <algorithm>
#include <memory>

#include "base/fail.h"

namespace sheaf::text {
namespace {

class Gunzip {
 public:
  explicit Gunzip(ByteStream packed) : packed_(std::move(packed)) {
    constexpr int kGzipWrapper = 16;
    if (inflateInit2(&zlib_, kGzipWrapper + MAX_WBITS) != Z_OK) throw std::bad_alloc();
  }
  Gunzip(const Gunzip&) = delete;
  Gunzip& operator=(const Gunzip&) = delete;
  ~Gunzip() { inflateEnd(&zlib_); }

  std::size_t read(std::span<char> buffer) {
    const auto wanted = uInt(std::min(buffer.size(), kUnpackBytes));
    zlib_.next_out = reinterpret_cast<Bytef*>(buffer.data());
    zlib_.avail_out = wanted;
    while (zlib_.avail_out == wanted && (in_member_ || find_member())) {
      refill();
      const int status = inflate(&zlib_, Z_NO_FLUSH);
      if (status != Z_OK && status != Z_STREAM_END) fail_to_unpack(packed_.name(), zlib_.msg);
      in_member_ = status == Z_OK;
    }
    return wanted - zlib_.avail_out;
  }

 private:
  bool refill() {
    if (zlib_.avail_in == 0) {
      zlib_.next_in = reinterpret_cast<Bytef*>(input_.get());
      zlib_.avail_in = packed_.read({input_.get(), kUnpackBytes});
    }
    return zlib_.avail_in != 0;
  }

  // Whatever follows a member, but for zeros, must be another.
  bool find_member() {
    for (; refill(); ++zlib_.next_in, --zlib_.avail_in) {
      if (*zlib_.next_in != 0) return inflateReset(&zlib_) == Z_OK;
    }
    return false;
  }

  ByteStream packed_;
  std::unique_ptr<char[]> input_ = std::make_unique_for_overwrite<char[]>(kUnpackBytes);
  z_stream zlib_{};
  bool in_member_ = false;
};

}  // namespace

ByteStream gunzipped(ByteStream packed) {
  std::string name = packed.name();
  return {std::move(name),
          std::bind_front(&Gunzip::read, std::make_shared<Gunzip>(std::move(packed)))};
}

void fail_to_unpack(std::string_view name, const char* reason) {
  fail(ErrorCode::bad_input, "cannot unpack {}: {}; get a whole copy, or unpack it first", name,
       reason != nullptr ? reason : "it is damaged or cut short");
}

}  // namespace sheaf::text
