// Cap'n Proto messages as strings of bytes.
#pragma once

#include <capnp/message.h>
#include <capnp/serialize.h>

#include <string>
#include <string_view>

#include "base/fail.h"

namespace sheaf::storage {

inline capnp::Data::Reader as_data(std::string_view bytes) {
  return kj::arrayPtr(bytes.data(), bytes.size()).asBytes();
}

inline std::string_view as_view(capnp::Data::Reader data) {
  return {data.asChars().begin(), data.size()};
}

template <class Schema, class Fill>
std::string write_message(const Fill& fill) {
  capnp::MallocMessageBuilder message;
  fill(message.initRoot<Schema>());
  std::string bytes(capnp::computeSerializedSizeInWords(message) * sizeof(capnp::word), '\0');
  kj::ArrayOutputStream out(kj::arrayPtr(bytes.data(), bytes.size()).asBytes());
  capnp::writeMessage(out, message);
  return bytes;
}

// Takes a string, whose heap block has the alignment that Cap'n Proto needs. Accessors validate
// lazily, so all reading happens inside `read`.
template <class Schema, class Read>
auto read_message(const std::string& bytes, const Read& read) {
  try {
    capnp::FlatArrayMessageReader message(kj::arrayPtr(
        reinterpret_cast<const capnp::word*>(bytes.data()), bytes.size() / sizeof(capnp::word)));
    return read(message.getRoot<Schema>());
  } catch (const kj::Exception& error) {
    fail(ErrorCode::damaged, "a page is malformed: {}", error.getDescription().cStr());
  }
}

inline void require_well_formed(bool holds) {
  if (!holds) [[unlikely]] {
    fail(ErrorCode::damaged, "a page is malformed");
  }
}

}  // namespace sheaf::storage
