#include "formats/reading/input_file.h"

#include "engine/text/block_cutter.h"

namespace sheaf::formats {
namespace {

constexpr std::size_t kSniffedBytes = 1 << 16;

// By its content, or else its name. What nothing claims is a table.
const Format& format_of_text(TextWindow& input) {
  const std::string_view head = input.peek(kSniffedBytes);
  const Format* format = find_format([&](const Format& one) {
    return !one.is_binary && one.fits_head != nullptr && one.fits_head(head);
  });
  // A table's first cells can look like Atomese.
  const bool named_as_table = input.name().ends_with(".tsv") || input.name().ends_with(".csv");
  if (format != nullptr && (!named_as_table || format->scope == Format::Scope::one_table)) {
    return *format;
  }
  format = find_format([&](const Format& one) {
    return !one.is_binary && one.read_file != nullptr && one.has_extension_of(input.name());
  });
  return format != nullptr ? *format : format_named("tsv");
}

// One line that stands for the texts of these files, or nothing if there are none.
std::string line_for(const Paths& files, const std::string& encoding) {
  if (files.empty()) return {};
  text::Fingerprinter all;
  text::visit_inputs(text::list_files(files).files, {encoding}, {},
                     [&](const text::InputHead&, const text::TextSource& source) {
                       for (std::string piece; source(piece); piece.clear()) all.add(piece);
                     });
  return fmt::format("\n{:016x}\n", all.prefix().digest_low);
}

}  // namespace

InputFile::InputFile(text::Unpacker& unpacker, text::Decoder& decoder, const Format* format,
                     const ImportOptions& options)
    : unpacker_(unpacker),
      decoder_(decoder),
      format_(format),
      options_(options),
      bytes_(kSniffedBytes, '\0'),
      unread_(bytes_.data(), unpacker.read(bytes_)),
      window_(unpacker.name(), [this] { return next_piece(); }) {
  if (format_ == nullptr) {
    format_ =
        find_format([&](const Format& one) { return one.is_binary && one.fits_head(unread_); });
  }
  is_binary_ = format_ != nullptr && format_->is_binary;
  if (!is_binary_) {
    decoder_.start(unpacker.name(), [this](std::span<char> buffer) { return read_bytes(buffer); });
    window_.peek(1);  // The decoder now knows the encoding.
  }
  if (format_ == nullptr) format_ = &format_of_text(window_);
  if (format_->companions != nullptr) {
    companions_line_ = line_for(format_->companions(unpacker.name()), options.encoding);
  }
}

text::InputHead InputFile::head() const {
  const text::ListedFile& file = unpacker_.file();
  const bool is_standard_input = file.path == text::kStandardInput;
  const std::string member = window_.name().substr(
      is_standard_input ? text::kStandardInputName.size() : file.path.native().size());
  text::InputHead head{.label = {window_.name()}, .is_pipe = file.is_stream && member.empty()};
  std::error_code gone;
  if (!file.is_stream) head.label.path = canonical(file.path, gone).native() + member;
  if (!is_binary_) {
    head.label.encoding = decoder_.encoding();
    head.label.first_bytes = decoder_.first_bytes();
  }
  return head;
}

text::TextSource InputFile::look_ahead() {
  return [this, given = std::size_t{0}, ended = false,
          line_feeds = LineFeeds()](std::string& text) mutable {
    if (ended) return false;
    if (given > text::kMostHeldBytes) {
      window_.consume(std::exchange(given, 0));
      lost_beginning_ = true;
    }
    const std::string_view piece = window_.peek(given + kSniffedBytes).substr(given);
    given += piece.size();
    text += line_feeds.convert(piece);
    ended = window_.ended();
    if (ended) text += companions_line_;
    return true;
  };
}

text::Fingerprint InputFile::read(Sink& sink) {
  with_place(
      [&] {
        format_->read_file(window_, {options_, sink});
      },
      [&] { return is_binary_ ? window_.name() : window_.place(); });
  while (!window_.ended()) window_.consume(window_.peek(kSniffedBytes).size());
  fingerprinter_.add(companions_line_);
  return fingerprinter_.fingerprint();
}

std::size_t InputFile::read_bytes(std::span<char> buffer) {
  const std::size_t size = unread_.copy(buffer.data(), buffer.size());
  unread_.remove_prefix(size);
  return size != 0 ? size : unpacker_.read(buffer);
}

std::string_view InputFile::next_piece() {
  Progress progress = unpacker_.progress();
  progress.stage = "import";
  report_progress(options_.observer, progress);
  if (is_binary_ && unread_.empty()) unread_ = {bytes_.data(), unpacker_.read(bytes_)};
  const std::string_view piece = is_binary_ ? std::exchange(unread_, {}) : decoder_.read();
  fingerprinter_.add(line_feeds_.convert(piece));
  return piece;
}

}  // namespace sheaf::formats
