#include "engine/text/unpacker.h"

#include <algorithm>
#include <utility>

#include "base/fail.h"

namespace sheaf::text {
namespace {

constexpr std::size_t kMaxArchiveDepth = 8;

}  // namespace

Unpacker::Unpacker(std::span<const ListedFile> files, std::stop_token stop)
    : files_(files), stop_(std::move(stop)), bytes_total_(total_size(files)) {}

bool Unpacker::next() {
  input_.reset();
  while (std::optional<ByteStream> packed = next_file_or_member()) {
    ByteStream bytes = decompressed(std::move(*packed));
    name_ = bytes.name();
    if (archives_.size() > kMaxArchiveDepth) {
      fail(ErrorCode::bad_input, "{} lies within more than {} archives; unpack it first", name_,
           kMaxArchiveDepth);
    }
    std::optional<Archive> archive = Archive::open(bytes);
    if (!archive) {
      input_ = std::move(bytes);
      return true;
    }
    archives_.push_back({std::move(*archive), name_, choice_});
  }
  return false;
}

std::optional<ByteStream> Unpacker::next_file_or_member() {
  for (; !archives_.empty(); archives_.pop_back()) {
    OpenArchive& archive = archives_.back();
    while (std::optional<ByteStream> member = archive.members.next(hidden_)) {
      if (auto choice = archive.choice.within(member->name().substr(archive.name.size() + 1))) {
        choice_ = std::move(*choice);
        return member;
      }
    }
  }
  if (opened_ == files_.size()) return std::nullopt;
  if (opened_ > 0)
    bytes_before_ += files_[opened_ - 1].is_stream ? *bytes_done_ : files_[opened_ - 1].size;
  *bytes_done_ = 0;
  choice_ = files_[opened_].members;
  return ByteStream::open(files_[opened_++], stop_, bytes_done_);
}

Progress Unpacker::progress() const {
  std::uint64_t done = *bytes_done_;
  if (opened_ > 0 && !files_[opened_ - 1].is_stream) {
    // The list of a zip's members is read twice, and the padding of some files never.
    const std::uint64_t size = files_[opened_ - 1].size;
    done = input_ ? std::min(done, size) : size;
  }
  return {"reading", "bytes", bytes_before_ + done, bytes_total_};
}

void check_packed_file(const ListedFile& file, const std::stop_token& stop) {
  if (file.is_stream ||
      !may_be_packed(ByteStream::open(file, stop, std::make_shared<std::uint64_t>()).head()))
    return;
  std::string buffer(1 << 16, '\0');
  for (Unpacker unpacker({&file, 1}, stop); unpacker.next();) {
    while (unpacker.read(buffer) != 0) continue;
  }
}

}  // namespace sheaf::text
