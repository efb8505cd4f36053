#include "engine/text/decoder.h"

#include <simdjson.h>
#include <unicode/ucnv.h>
#include <unicode/ustring.h>
#include <xxhash.h>

#include <utility>

#include "base/fail.h"
#include "base/say.h"

namespace sheaf::text {
namespace {

constexpr std::size_t kPieceBytes = 64 << 10;
constexpr std::size_t kMostUnitsPerByte = 4;

}  // namespace

std::size_t text_prefix_length(std::string_view bytes) {
  bytes = bytes.substr(0, bytes.find('\0'));
  if (simdjson::validate_utf8(bytes)) return bytes.size();
  std::size_t valid = 0;
  for (std::size_t at = 0; at < bytes.size(); valid = at) {
    UChar32 character = 0;
    U8_NEXT(bytes, at, bytes.size(), character);
    if (character < 0) break;
  }
  return valid;
}

Decoder::Decoder(std::string encoding)
    : stated_encoding_(encoding.empty() ? "UTF-8" : std::move(encoding)),
      bytes_(kPieceBytes, '\0'),
      converter_(open_converter(stated_encoding_)) {}

Decoder::Converter Decoder::open_converter(const std::string& encoding) {
  UErrorCode status = U_ZERO_ERROR;
  Converter converter(ucnv_open(encoding.c_str(), &status), ucnv_close);
  ucnv_setToUCallBack(converter.get(), UCNV_TO_U_CALLBACK_STOP, nullptr, nullptr, nullptr, &status);
  if (U_FAILURE(status)) {
    fail(ErrorCode::invalid_argument,
         "{} is not known; use a name such as latin1, windows-1252 or utf-16le",
         say::option("encoding", encoding));
  }
  if (ucnv_getType(converter.get()) == UCNV_UTF8) converter.reset();
  return converter;
}

void Decoder::start(std::string name, Source source) {
  name_ = std::move(name);
  source_ = std::move(source);
  held_.clear();
  lines_ = {};
  started_ = ended_ = false;
}

std::string_view Decoder::read() {
  while (!ended_) {
    const std::size_t held = held_.copy(bytes_.data(), held_.size());
    std::string_view bytes(bytes_.data(), held + source_(std::span(bytes_).subspan(held)));
    ended_ = bytes.size() == held;
    if (!std::exchange(started_, true)) bytes = take_byte_order_mark(bytes);

    const std::string_view text = converter_ ? convert(bytes) : hold_back_partial_character(bytes);
    if (const std::size_t valid = text_prefix_length(text); valid < text.size())
      refuse(text, valid);
    lines_.pass(text);
    if (!text.empty()) return text;
  }
  return {};
}

std::string_view Decoder::take_byte_order_mark(std::string_view bytes) {
  UErrorCode status = U_ZERO_ERROR;
  std::int32_t length = 0;
  const char* marked = ucnv_detectUnicodeSignature(
      bytes.data(), static_cast<std::int32_t>(bytes.size()), &length, &status);
  // UTF-7's mark is ASCII, with which any text may begin.
  if (marked != nullptr && std::string_view(marked) == "UTF-7") marked = nullptr;
  encoding_ = marked != nullptr ? marked : stated_encoding_;
  converter_ = open_converter(encoding_);
  if (!converter_) encoding_ = "UTF-8";
  first_bytes_ = XXH3_64bits(bytes.data(), bytes.size());
  return bytes.substr(marked != nullptr ? length : 0);
}

std::string_view Decoder::convert(std::string_view bytes) {
  utf16_.resize(kMostUnitsPerByte * kPieceBytes);
  utf8_.resize(3 * utf16_.size());
  const char* from = bytes.data();
  char16_t* to = utf16_.data();
  UErrorCode decoded = U_ZERO_ERROR;
  ucnv_toUnicode(converter_.get(), &to, to + utf16_.size(), &from, from + bytes.size(), nullptr,
                 static_cast<UBool>(ended_), &decoded);

  UErrorCode encoded = U_ZERO_ERROR;
  std::int32_t size = 0;
  u_strToUTF8(utf8_.data(), static_cast<std::int32_t>(utf8_.size()), &size, utf16_.data(),
              static_cast<std::int32_t>(to - utf16_.data()), &encoded);
  const std::string_view text(utf8_.data(), size);
  if (U_FAILURE(decoded) || U_FAILURE(encoded)) refuse(text, text.size());
  return text;
}

std::string_view Decoder::hold_back_partial_character(std::string_view bytes) {
  auto whole = static_cast<std::int32_t>(bytes.size());  // The macro counts below 0.
  if (!ended_) U8_TRUNCATE_IF_INCOMPLETE(bytes, 0, whole);
  held_ = bytes.substr(whole);
  return bytes.substr(0, whole);
}

void Decoder::refuse(std::string_view text, std::size_t offset) {
  const std::size_t nul = text.find('\0');
  lines_.pass(text.substr(0, std::min(offset, nul)));
  if (nul != std::string_view::npos) {
    throw NotText(fmt::format(
        "{}:{}: the file is binary, not text (it has a NUL); if it has an encoding, name that, as "
        "in {}",
        name_, lines_.line(), say::option("encoding", "utf-16le")));
  }
  // Files that pass for Latin-1 mostly have Windows' quotes, which Latin-1 takes for controls.
  throw NotText(fmt::format(
      "{}:{}: the bytes on line {} are not {}; name the file's encoding, as in {}", name_,
      lines_.line(), lines_.line(), encoding_, say::option("encoding", "windows-1252")));
}

}  // namespace sheaf::text
