// The layers that can lie between a file and its text. Each is read to its very end, since that is
// where its checksum lies, and only zeros may follow it.
#pragma once

#include <optional>
#include <set>
#include <vector>

#include "engine/text/byte_stream.h"

namespace sheaf::text {

class Libarchive;

// Whether bytes that begin like this could be compressed, or an archive.
bool may_be_packed(std::string_view head);

// What `bytes` hold under any layers of compression.
ByteStream decompressed(ByteStream bytes);

// The files in a tar, zip or 7z archive.
class Archive {
 public:
  // Takes `bytes` if they are an archive. If not, they can still be read from their start.
  static std::optional<Archive> open(ByteStream& bytes);

  // The next file, which can be read until the next call. Adds those that it leaves out to
  // `hidden`.
  std::optional<ByteStream> next(std::vector<std::string>& hidden);

 private:
  explicit Archive(std::shared_ptr<Libarchive> reader) : reader_(std::move(reader)) {}

  std::shared_ptr<Libarchive> reader_;
  std::set<std::string> hidden_names_;
  bool started_ = false;
};

}  // namespace sheaf::text
