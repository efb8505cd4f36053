#include "engine/text/inputs.h"

#include <deque>
#include <future>
#include <utility>

#include "base/fail.h"
#include "engine/text/decoder.h"
#include "engine/text/unpacker.h"

namespace sheaf::text {
namespace {

constexpr std::size_t kHeadStartBytes = 4 << 20;
constexpr unsigned kMostFilesAhead = 8;  // Each holds a descriptor and a decompressor.

// A Decoder whose lines all end in LF.
class LineFeedDecoder {
 public:
  explicit LineFeedDecoder(std::string encoding) : decoder_(std::move(encoding)) {}

  void start(std::string name, Decoder::Source source) {
    decoder_.start(std::move(name), std::move(source));
    after_return_ = false;
  }

  bool append_to(std::string& text) {
    std::string_view piece = decoder_.read();
    if (piece.empty()) return false;
    if (std::exchange(after_return_, piece.ends_with('\r')) && piece.starts_with('\n')) {
      piece.remove_prefix(1);
    }
    for (std::size_t at = 0; (at = piece.find('\r')) != std::string_view::npos;) {
      text.append(piece.substr(0, at));
      piece.remove_prefix(at + 1);
      if (!piece.starts_with('\n')) text.push_back('\n');
    }
    text.append(piece);
    return true;
  }

 private:
  Decoder decoder_;
  bool after_return_ = false;
};

// The inputs within one listed file.
struct OpenFile {
  OpenFile(const ListedFile& listed, const std::string& encoding, const std::stop_token& stop)
      : unpacker({&listed, 1}, stop), decoder(encoding) {}

  bool next() {
    ++member;
    in_input = unpacker.next();
    if (in_input) decoder.start(unpacker.name(), std::bind_front(&Unpacker::read, &unpacker));
    return in_input;
  }

  Unpacker unpacker;
  LineFeedDecoder decoder;
  std::size_t member = 0;  // Counts from 1.
  bool in_input = false;
  std::string head_start;  // Text that has been decoded, and not yet handed on.
};

class FileInputs final : public Inputs {
 public:
  FileInputs(std::vector<ListedFile> files, std::string encoding, unsigned threads,
             std::stop_token stop)
      : files_(std::move(files)),
        encoding_(std::move(encoding)),
        files_ahead_(std::min(threads, kMostFilesAhead)),
        stop_(std::move(stop)),
        bytes_total_(total_size(files_)) {
    Decoder{encoding_};  // Refuses an unknown encoding.
  }

  bool next() override {
    if (current_) current_->head_start.clear();
    if (current_ && current_->next()) return true;
    while (taken_ < files_.size()) {
      take_next_file();
      if (current_->in_input) return true;
    }
    return false;
  }

  std::string name() const override { return current_->unpacker.name(); }
  bool is_stream() const override { return listed().is_stream; }

  bool append_to(std::string& text) override {
    if (current_->head_start.empty()) return current_->decoder.append_to(text);
    std::string head_start = std::exchange(current_->head_start, {});
    text = text.empty() ? std::move(head_start) : text + head_start;
    return true;
  }

  // The second reader only moves forward, so an archive is unpacked at most twice.
  TextSource reread() override {
    if (!second_) second_ = std::make_unique<OpenFile>(listed(), encoding_, stop_);
    while (second_->member < current_->member) {
      if (!second_->next()) {
        fail(ErrorCode::io, "{} changed while it was read; run the command again", name());
      }
    }
    return std::bind_front(&LineFeedDecoder::append_to, &second_->decoder);
  }

  Progress progress() const override {
    Progress progress = current_->unpacker.progress();
    progress.done += bytes_before_;
    progress.total = bytes_total_;
    return progress;
  }

 private:
  const ListedFile& listed() const { return files_[taken_ - 1]; }

  std::unique_ptr<OpenFile> open(const ListedFile& listed) const {
    auto file = std::make_unique<OpenFile>(listed, encoding_, stop_);
    if (!file->next() || listed.is_stream) return file;
    std::string& text = file->head_start;
    text.reserve(std::min<std::size_t>(listed.size, kHeadStartBytes));
    while (text.size() < kHeadStartBytes && file->decoder.append_to(text)) continue;
    return file;
  }

  void take_next_file() {
    if (current_) bytes_before_ = progress().done;
    while (ahead_.size() < files_ahead_ && taken_ + ahead_.size() < files_.size()) {
      const ListedFile& listed = files_[taken_ + ahead_.size()];
      const bool now = ahead_.empty() || listed.is_stream;
      ahead_.push_back(std::async(now ? std::launch::deferred : std::launch::async,
                                  [this, &listed] { return open(listed); }));
    }
    second_.reset();
    current_ = ahead_.front().get();
    ahead_.pop_front();
    ++taken_;
  }

  const std::vector<ListedFile> files_;
  const std::string encoding_;
  const std::size_t files_ahead_;
  const std::stop_token stop_;
  const std::uint64_t bytes_total_;
  std::uint64_t bytes_before_ = 0;
  std::size_t taken_ = 0;
  std::unique_ptr<OpenFile> current_;
  std::unique_ptr<OpenFile> second_;
  std::deque<std::future<std::unique_ptr<OpenFile>>> ahead_;
};

class MemoryInput final : public Inputs {
 public:
  explicit MemoryInput(std::string_view utf8) : utf8_(utf8) {
    decoder_.start(name(), [this](std::span<char> buffer) {
      const std::size_t size = utf8_.copy(buffer.data(), buffer.size(), done_);
      done_ += size;
      return size;
    });
  }

  bool next() override { return !std::exchange(begun_, true); }
  std::string name() const override { return "text"; }
  bool is_stream() const override { return true; }
  bool append_to(std::string& text) override { return decoder_.append_to(text); }
  TextSource reread() override { return {}; }
  Progress progress() const override { return {"reading", "bytes", done_, utf8_.size()}; }

 private:
  std::string_view utf8_;
  LineFeedDecoder decoder_{""};
  std::size_t done_ = 0;
  bool begun_ = false;
};

}  // namespace

std::unique_ptr<Inputs> open_files(std::vector<ListedFile> files, const std::string& encoding,
                                   unsigned threads, std::stop_token stop) {
  return std::make_unique<FileInputs>(std::move(files), encoding, threads, std::move(stop));
}

std::unique_ptr<Inputs> open_text(std::string_view utf8) {
  return std::make_unique<MemoryInput>(utf8);
}

}  // namespace sheaf::text
