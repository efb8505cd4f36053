// gzip is read by zlib, since libarchive checks neither its CRC nor its length.
#pragma once

#include "engine/text/byte_stream.h"

namespace sheaf::text {

inline constexpr std::string_view kGzipMagic = "\x1F\x8B";
inline constexpr std::size_t kUnpackBytes = 64 << 10;

ByteStream gunzipped(ByteStream packed);

// The refusal of any damaged layer. `reason` may be null.
[[noreturn]] void fail_to_unpack(std::string_view name, const char* reason);

}  // namespace sheaf::text
