#include "engine/inputs/pipe_copies.h"

#include <fcntl.h>
#include <poll.h>
#include <unistd.h>

#include <fstream>

#include "base/environment.h"
#include "base/fail.h"
#include "engine/text/byte_stream.h"

namespace sheaf::inputs {
namespace {

constexpr int kCopyPollMilliseconds = 100;
constexpr std::size_t kCopyBytes = 1 << 20;

[[noreturn]] void fail_to_copy(const text::ListedFile& copy) {
  const int cause = errno;
  fail(cause == ENOSPC ? ErrorCode::disk_full : ErrorCode::io,
       "cannot copy {} to {}, to read it more than once: {}; save it to a file and name that",
       copy.copy_of, copy.path.string(), std::generic_category().message(cause));
}

// Without blocking, so that a wait for the pipe's writer can be stopped.
void copy_pipe(const std::filesystem::path& pipe, text::ListedFile& copy,
               const Observer& observer) {
  const Descriptor file = text::open_input(pipe);
  if (file.get() < 0) fail_to_copy(copy);
  pollfd in{file.get(), POLLIN, 0};

  std::ofstream out(copy.path, std::ios::binary);
  std::string buffer(kCopyBytes, '\0');
  for (ssize_t size = -1; size != 0;) {
    if (poll(&in, 1, kCopyPollMilliseconds) > 0) {
      size = read(in.fd, buffer.data(), buffer.size());
      if (size < 0 && errno != EINTR && errno != EAGAIN) fail_to_copy(copy);
      if (size >= 0 && !out.write(buffer.data(), size).flush()) fail_to_copy(copy);
      copy.size += std::max<ssize_t>(size, 0);
    }
    // Also after the end, which an interrupt brings about by ending the writer.
    report_progress(observer, {"copying", "bytes", copy.size});
  }
}

}  // namespace

PipeCopies::PipeCopies(std::vector<text::ListedFile> files, const Observer& observer)
    : files_(std::move(files)) {
  for (text::ListedFile& file : files_) {
    if (!file.is_stream) continue;
    if (!folder_) folder_.emplace(temporary_folder());
    text::ListedFile copy{.path = folder_->path() / std::to_string(&file - files_.data()),
                          .copy_of = file.path == text::kStandardInput
                                         ? std::string(text::kStandardInputName)
                                         : file.path.string(),
                          .members = file.members};
    copy_pipe(file.path, copy, observer);
    file = std::move(copy);
  }
}

}  // namespace sheaf::inputs
