#include "engine/text/inputs.h"

#include <deque>
#include <future>
#include <utility>

#include "base/fail.h"
#include "engine/text/fingerprint.h"
#include "engine/text/plain_file.h"
#include "engine/text/unpacker.h"

namespace sheaf::text {
namespace {

constexpr std::size_t kHeadStartBytes = 4 << 20;
constexpr unsigned kMostFilesAhead = 8;  // Each holds a descriptor and a decompressor.

// Empty at the text's end.
std::optional<TextPiece> decode_piece(InputText& decoder) {
  auto bytes = std::make_shared<std::string>();
  if (!decoder.append_to(*bytes)) return std::nullopt;
  return TextPiece(pad_text(std::move(bytes)));
}

// The inputs within one listed file.
struct OpenFile {
  OpenFile(const ListedFile& listed, const Decoding& decoding, const std::stop_token& stop)
      : file(listed), unpacker({&listed, 1}, stop), decoder(decoding) {}

  // What an archive's member adds to the name of the file.
  std::string member_name() const {
    const bool is_standard_input = file.path == kStandardInput;
    return unpacker.name().substr(is_standard_input ? kStandardInputName.size()
                                                    : file.path.native().size());
  }

  std::string name() const {
    return file.copy_of.empty() ? unpacker.name() : file.copy_of + member_name();
  }

  bool next() {
    ++member;
    head_start.reset();
    plain.reset();
    in_input = unpacker.next();
    if (in_input) decoder.start(name(), std::bind_front(&Unpacker::read, &unpacker));
    return in_input;
  }

  std::optional<TextPiece> read() {
    if (head_start) return std::exchange(head_start, {});
    if (!plain) return decode_piece(decoder);
    std::optional<TextPiece> piece = plain->next();
    if (piece || !plain->met_bad_bytes()) return piece;
    while (decode_piece(decoder)) continue;  // It refuses them, and knows their line.
    fail(ErrorCode::io, "{} changed while it was read; try again", name());
  }

  // After the decoder has judged its beginning.
  bool is_plain() const {
    std::string head(ByteStream::kHeadBytes, '\0');
    head.resize(open_at_random(file, {})(0, head));
    return !may_be_packed(head) && decoder.decoder().encoding() == "UTF-8" &&
           decoder.field().empty();
  }

  const ListedFile& file;
  Unpacker unpacker;
  InputText decoder;
  std::size_t member = 0;  // Counts from 1.
  bool in_input = false;
  std::optional<TextPiece> head_start;  // Decoded, and not yet handed on.
  std::optional<PlainFile> plain;       // If it is set, it gives all the text.
};

class FileInputs final : public Inputs {
 public:
  FileInputs(std::vector<ListedFile> files, Decoding decoding, unsigned threads,
             std::stop_token stop)
      : files_(std::move(files)),
        decoding_(std::move(decoding)),
        files_ahead_(std::min(threads, kMostFilesAhead)),
        stop_(std::move(stop)),
        bytes_total_(total_size(files_)) {
    Decoder{decoding_.encoding};  // Refuses an unknown encoding.
  }

  bool next() override {
    if (current_ && current_->in_input && current_->next()) return true;
    while (taken_ < files_.size()) {
      take_next_file();
      if (current_->in_input) return true;
      if (!listed().members.is_all()) ++unmatched_archives_;
    }
    if (unmatched_archives_ > 0 && unmatched_archives_ == files_.size()) {
      fail(ErrorCode::not_found, "the archive {} holds no files to read; check the globs",
           listed().path.string());
    }
    return false;
  }

  InputHead head() const override {
    const Decoder& decoder = current_->decoder.decoder();
    const std::string member = current_->member_name();
    std::string path;
    if (!listed().is_stream && listed().copy_of.empty()) {
      std::error_code gone;
      path = std::filesystem::canonical(listed().path, gone).native() + member;
    }
    return {{current_->name(), path, decoder.encoding(), decoder.first_bytes(),
             current_->decoder.field()},
            listed().is_stream && member.empty(),
            &listed()};
  }

  bool is_stream() const override { return listed().is_stream; }

  std::uint64_t empty_records() const override { return current_->decoder.empty_records(); }

  Paths hidden_members() const override {
    Paths hidden = hidden_;
    if (current_) append_hidden_members(hidden);
    return hidden;
  }

  std::optional<TextPiece> read() override { return current_->read(); }

  // The second reader only moves forward, so an archive is unpacked at most twice.
  TextSource reread() override {
    if (!second_) second_ = std::make_unique<OpenFile>(listed(), decoding_, stop_);
    while (second_->member < current_->member) {
      if (!second_->next()) {
        fail(ErrorCode::io, "{} changed while it was read; try again", current_->name());
      }
    }
    return std::bind_front(&InputText::append_to, &second_->decoder);
  }

  Progress progress() const override {
    Progress progress = current_->unpacker.progress();
    if (current_->plain) progress.done = current_->plain->bytes_done();
    progress.done += bytes_before_;
    progress.total = bytes_total_;
    return progress;
  }

 private:
  const ListedFile& listed() const { return files_[taken_ - 1]; }

  void append_hidden_members(Paths& hidden) const {
    std::ranges::copy(current_->unpacker.hidden_members(), std::back_inserter(hidden));
  }

  std::unique_ptr<OpenFile> open(const ListedFile& listed) const {
    auto file = std::make_unique<OpenFile>(listed, decoding_, stop_);
    if (!file->next() || listed.is_stream) return file;
    auto text = std::make_shared<std::string>();
    const bool is_large = listed.size > kHeadStartBytes;
    if (is_large && file->decoder.append_to(*text) && file->is_plain()) {
      file->plain.emplace(listed, kHeadStartBytes, files_ahead_, pool_, stop_);
      return file;
    }
    text->reserve(std::min<std::size_t>(listed.size, kHeadStartBytes) + kPadding);
    while (text->size() < kHeadStartBytes && file->decoder.append_to(*text)) continue;
    file->head_start.emplace(pad_text(std::move(text)));
    return file;
  }

  void take_next_file() {
    if (current_) {
      bytes_before_ = progress().done;
      append_hidden_members(hidden_);
    }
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
  const Decoding decoding_;
  const std::size_t files_ahead_;
  const std::stop_token stop_;
  const std::uint64_t bytes_total_;
  const StringPool pool_;
  std::uint64_t bytes_before_ = 0;
  std::size_t taken_ = 0;
  std::size_t unmatched_archives_ = 0;
  Paths hidden_;  // In the files before the current one.
  std::unique_ptr<OpenFile> current_;
  std::unique_ptr<OpenFile> second_;
  std::deque<std::future<std::unique_ptr<OpenFile>>> ahead_;
};

class MemoryInput final : public Inputs {
 public:
  explicit MemoryInput(std::string_view utf8) : utf8_(utf8) {
    decoder_.start("text", [this](std::span<char> buffer) {
      const std::size_t size = utf8_.copy(buffer.data(), buffer.size(), done_);
      done_ += size;
      return size;
    });
  }

  bool next() override { return !std::exchange(begun_, true); }
  InputHead head() const override { return {{"text"}}; }
  bool is_stream() const override { return true; }
  std::optional<TextPiece> read() override { return decode_piece(decoder_); }
  TextSource reread() override { return {}; }
  Progress progress() const override { return {"reading", "bytes", done_, utf8_.size()}; }

 private:
  std::string_view utf8_;
  InputText decoder_{Decoding{}};
  std::size_t done_ = 0;
  bool begun_ = false;
};

}  // namespace

std::unique_ptr<Inputs> open_files(std::vector<ListedFile> files, const Decoding& decoding,
                                   unsigned threads, std::stop_token stop) {
  return std::make_unique<FileInputs>(std::move(files), decoding, threads, std::move(stop));
}

void visit_inputs(std::vector<ListedFile> files, const Decoding& decoding, const Observer& observer,
                  const std::function<void(const InputHead&, const TextSource&)>& visit) {
  const auto inputs = open_files(std::move(files), decoding);
  const auto append_to = [&](std::string& text) {
    const std::optional<TextPiece> piece = inputs->read();
    if (piece) text += piece->text.view;
    return piece.has_value();
  };
  while (inputs->next()) {
    std::string head;
    while (head.size() < kHeadBytes && append_to(head)) continue;
    visit(inputs->head(), [&](std::string& text) {
      Progress progress = inputs->progress();
      progress.stage = "checking inputs";
      report_progress(observer, progress);
      if (head.empty()) return append_to(text);
      text += std::exchange(head, {});
      return true;
    });
  }
}

std::unique_ptr<Inputs> open_text(std::string_view utf8) {
  return std::make_unique<MemoryInput>(utf8);
}

}  // namespace sheaf::text
