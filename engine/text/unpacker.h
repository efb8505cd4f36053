#pragma once

#include "engine/text/packed_layers.h"

namespace sheaf::text {

// Walks through files and the members of archives, and gives each one's bytes, decompressed.
//
// Damage is ErrorCode::bad_input. A checksum comes after the bytes that it covers, so bytes are
// known to be right only once next() has moved past their file, or check_packed_file has returned.
class Unpacker {
 public:
  // `files` must outlive this. `stop` ends a wait for a pipe with ErrorCode::cancelled.
  explicit Unpacker(std::span<const ListedFile> files, std::stop_token stop = {});

  // Moves to the next input; false after the last.
  bool next();

  const std::string& name() const { return name_; }
  const ListedFile& file() const { return files_[opened_ - 1]; }  // That holds the input.

  // Fills `buffer`, unless the input ends first. Returns the number of bytes.
  std::size_t read(std::span<char> buffer) { return input_ ? input_->read(buffer) : 0; }

  Progress progress() const;

  // The members of archives that have been left out so far.
  const std::vector<std::string>& hidden_members() const { return hidden_; }

 private:
  struct OpenArchive {
    Archive members;
    std::string name;
    FileChoice choice;
  };

  std::optional<ByteStream> next_file_or_member();

  std::span<const ListedFile> files_;
  std::stop_token stop_;
  std::uint64_t bytes_total_;
  std::size_t opened_ = 0;
  std::uint64_t bytes_before_ = 0;
  std::shared_ptr<std::uint64_t> bytes_done_ = std::make_shared<std::uint64_t>();  // Of the file.
  std::vector<OpenArchive> archives_;  // Each lies within the one before.
  FileChoice choice_;                  // Within the latest file or member.
  std::optional<ByteStream> input_;
  std::string name_;
  std::vector<std::string> hidden_;
};

// Unpacks a compressed file or an archive to its end, and throws if it is damaged. Returns at once
// for plain text, and for a pipe, which cannot be read twice.
void check_packed_file(const ListedFile& file, const std::stop_token& stop = {});

}  // namespace sheaf::text
