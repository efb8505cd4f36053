#pragma once

#include <memory>
#include <span>
#include <stop_token>
#include <string>
#include <vector>

#include "engine/text/file_list.h"

namespace sheaf::text {

// Walks through files and the members of archives, and gives each one's bytes, decompressed.
class Unpacker {
 public:
  // `files` must outlive this. `stop` ends a wait for a pipe with ErrorCode::cancelled.
  explicit Unpacker(std::span<const ListedFile> files, std::stop_token stop = {});
  ~Unpacker();

  // Moves to the next input; false after the last.
  bool next();

  const std::string& name() const { return name_; }

  // Fills `buffer`, unless the input ends first. Returns the number of bytes.
  std::size_t read(std::span<char> buffer);

  Progress progress() const;

 private:
  class File;
  class Layer;

  void open_next_file();
  void open_member();

  std::span<const ListedFile> files_;
  std::stop_token stop_;
  std::uint64_t bytes_total_;
  std::size_t opened_ = 0;
  std::uint64_t bytes_before_ = 0;
  std::string name_;
  std::unique_ptr<File> file_;
  std::vector<std::unique_ptr<Layer>> layers_;  // The file, then each member within the one before.
};

}  // namespace sheaf::text
