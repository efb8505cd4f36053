// Writing an export to a file or a stream.
#pragma once

#include <filesystem>
#include <fstream>
#include <future>
#include <string>
#include <string_view>

namespace sheaf::formats {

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

void sync_to_disk(const std::filesystem::path& path);

// Throws ErrorCode::disk_full or ErrorCode::io, with the cause that errno holds.
[[noreturn]] void fail_to_write(std::string_view name);

}  // namespace sheaf::formats
