// Where exports go. Nothing appears under its name until it is whole.
#pragma once

#include <filesystem>
#include <fstream>
#include <functional>
#include <future>
#include <string>
#include <string_view>

#include "base/scratch_folder.h"

namespace sheaf::formats {

// A place beside `target` to write it, and any companion files, before they take their names.
class StagedOutput {
 public:
  // Throws ErrorCode::conflict if the target is a store or lies in one.
  explicit StagedOutput(const std::filesystem::path& target);

  std::filesystem::path path() const { return scratch_.path() / target_.filename(); }

  // Syncs all that was written, and moves it into place with the mode of what it replaces. After a
  // failure, that is still there.
  void publish();

 private:
  std::filesystem::path target_;
  ScratchFolder scratch_;
};

// Buffered text. A failed write throws; the last one happens in finish().
class Output {
 public:
  explicit Output(std::ostream& stream);
  explicit Output(const std::filesystem::path& file);

  Output& operator<<(std::string_view text) {
    buffer_ += text;
    if (buffer_.size() >= kBufferBytes) write_buffer();
    return *this;
  }
  Output& operator<<(char c) {
    buffer_ += c;
    return *this;
  }

  // For writers that bring their own buffer.
  std::ostream& stream() { return stream_; }

  void finish();

 private:
  static constexpr std::size_t kBufferBytes = 1 << 16;

  void write_buffer();
  void sync_ahead();
  void check() const;

  std::string name_;
  std::ofstream file_;
  std::ostream& stream_;
  std::string buffer_;
  std::filesystem::path path_;  // Empty unless a regular file.
  std::size_t unsynced_bytes_ = 0;
  std::future<void> syncing_;
};

// A pipe or a device, which is written to and not replaced.
bool is_special_file(const std::filesystem::path& path);

void write_file(const std::filesystem::path& file, std::string_view text);

// Has `write` fill a place that then becomes `file`. A place that cannot be used is refused first.
void publish_output(const std::filesystem::path& file,
                    const std::function<void(const std::filesystem::path&)>& write);

}  // namespace sheaf::formats
