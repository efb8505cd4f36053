#include "engine/text/input_text.h"

#include <utility>

#include "base/rejection.h"
#include "base/say.h"
#include "engine/text/file_kind.h"
#include "engine/text/file_list.h"

namespace sheaf::text {
namespace {

constexpr const char* kDefaultField = "text";
constexpr std::size_t kRecordPieceBytes = 64 << 10;

bool is_json_lines(std::string_view extension) {
  return extension == ".jsonl" || extension == ".ndjson";
}

}  // namespace

Decoding decoding_of(const TextOptions& options, Syntax syntax) {
  if (holds_parses(syntax)) return {options.encoding};
  return {options.encoding, options.field, syntax};
}

void InputText::start(std::string name, Decoder::Source source) {
  name_ = std::move(name);
  begun_ = has_text_ = false;
  line_feeds_ = {};
  field_.clear();
  fields_ = {};
  window_.reset();
  empty_records_ = 0;
  decoder_.start(name_, [this, source = std::move(source),
                         first = decoding_.judged_as.has_value()](std::span<char> buffer) mutable {
    const std::size_t size = source(buffer);
    if (std::exchange(first, false)) {
      if (const auto kind = foreign_format(name_, {buffer.data(), size})) refuse_kind(*kind);
    }
    return size;
  });
}

bool InputText::append_to(std::string& text) {
  if (!std::exchange(begun_, true)) {
    std::string head;
    if (!append_decoded(head)) return false;
    field_ = decoding_.field;
    if (decoding_.judged_as) judge(head);
    if (!window_ && field_.empty()) {
      text += head;
      return true;
    }
    if (!window_) open_records(head);
  }
  return window_ ? append_records(text) : append_decoded(text);
}

bool InputText::append_decoded(std::string& text) try {
  const std::string_view piece = decoder_.read();
  if (piece.empty()) return false;
  text += line_feeds_.convert(piece);
  return true;
} catch (const Decoder::NotText& error) {
  fail(error.code(), "{}{}", error.what(), decoding_.judged_as ? or_leave_out() : "");
}

// Records without a field are opened all the same, for a refusal that lists their fields.
void InputText::judge(std::string_view head) {
  const Syntax syntax = *decoding_.judged_as;
  if (const auto kind = foreign_markup(head, syntax)) refuse_kind(*kind);
  const std::string extension = extension_of(name_);
  if (field_.empty() && (is_json_lines(extension) || extension == ".csv")) field_ = kDefaultField;
  const std::string_view line = head.substr(0, head.find('\n'));
  const bool is_table = syntax == Syntax::raw &&
                        ((extension == ".tsv" && line.find('\t') != std::string_view::npos) ||
                         is_header_with(line, kDefaultField));
  if (begins_with_json_object(head) || is_table || !field_.empty()) open_records(std::string(head));
}

void InputText::open_records(std::string head) {
  const bool is_json = is_json_lines(extension_of(name_)) || begins_with_json_object(head);
  piece_ = std::move(head);
  window_.emplace(name_, [this, first = true]() mutable -> std::string_view {
    if (!std::exchange(first, false)) piece_.clear();
    while (piece_.empty() && append_decoded(piece_)) continue;
    return piece_;
  });
  with_place(
      [&] { fields_ = is_json ? json_fields(*window_, field_) : table_fields(*window_, field_); },
      [&] { return window_->place(); });
}

bool InputText::append_records(std::string& text) {
  const std::size_t before = text.size();
  std::size_t records = 0;
  const auto append = [&] {
    for (; text.size() - before + records < kRecordPieceBytes; ++records) {
      const std::optional<std::string_view> field = fields_();
      if (!field) return;
      if (field->find_first_not_of(kAsciiSpaces) == std::string_view::npos) {
        ++empty_records_;
        continue;
      }
      check_field(*field);
      // Before and not after, so that a file that ends within a record is a beginning of its next
      // version.
      if (std::exchange(has_text_, true)) text += "\n\n";
      text += LineFeeds().convert(*field);
    }
  };
  with_place(append, [&] { return window_->place(); });
  return records > 0;
}

// Whatever later steps would refuse is refused here, where its line in the file is known.
void InputText::check_field(std::string_view field) const {
  if (field.find('\0') != std::string_view::npos) {
    reject("the field '{}' is not text: it has a NUL; remove that", field_);
  }
  constexpr std::size_t kSafeBytes = kMaxWordBytes / 4;  // Folding may lengthen a word.
  for (std::size_t at = kSafeBytes; decoding_.judged_as && at < field.size(); at += kSafeBytes) {
    const std::size_t start = field.find_last_of(kAsciiSpaces, at) + 1;
    at = std::min(field.find_first_of(kAsciiSpaces, at), field.size());
    if (at <= start + kSafeBytes) continue;
    try {
      tokenize_text(field.substr(start, at - start),
                    {.tokenized = !is_raw(*decoding_.judged_as), .threads = 1}, [](auto) {});
    } catch (const Error&) {
      reject(
          "a token is longer than the limit of {} bytes; remove it, or split it with white space",
          kMaxWordBytes);
    }
  }
}

void InputText::refuse_kind(std::string_view kind) const {
  fail(ErrorCode::bad_input, "{} is {}{}", name_, kind, or_leave_out());
}

std::string InputText::or_leave_out() const {
  const std::string document = document_of(name_);
  return fmt::format(
      ". To leave it out of a folder or an archive, pass {} with '{}' or a glob",
      say::option("exclude"),
      document.empty() ? std::filesystem::path(name_).filename().string() : document);
}

}  // namespace sheaf::text
