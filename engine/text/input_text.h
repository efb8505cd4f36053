// From the bytes of an input to its text, which is UTF-8 with LF line ends.
//
// The text of a file of records is one field of each, with blank lines between. A blank line ends
// a sentence in every syntax, so all that follows treats records as it treats plain text.
#pragma once

#include "engine/text/decoder.h"
#include "engine/text/records.h"
#include "engine/text/syntax.h"

namespace sheaf::text {

struct Decoding {
  std::string encoding{};
  std::string field{};
  // If it is set, the input must be fit to read in this syntax: markup is refused, and records have
  // a field by default.
  std::optional<Syntax> judged_as{};

  bool operator==(const Decoding&) const = default;
};

Decoding decoding_of(const TextOptions& options, Syntax syntax);

// Reads one input after another.
class InputText {
 public:
  explicit InputText(const Decoding& decoding) : decoding_(decoding), decoder_(decoding.encoding) {}
  InputText(const InputText&) = delete;
  InputText& operator=(const InputText&) = delete;

  void start(std::string name, Decoder::Source source);

  // Appends more of the text, which may be nothing. False at its end.
  bool append_to(std::string& text);

  // After the first `append_to`. The field is empty unless the input holds records.
  const Decoder& decoder() const { return decoder_; }
  const std::string& field() const { return field_; }
  std::uint64_t empty_records() const { return empty_records_; }

 private:
  bool append_decoded(std::string& text);
  void judge(std::string_view head);
  void open_records(std::string head);
  bool append_records(std::string& text);
  void check_field(std::string_view field) const;
  [[noreturn]] void refuse_kind(std::string_view kind) const;
  std::string or_leave_out() const;

  const Decoding decoding_;
  Decoder decoder_;

  // Of the current input.
  std::string name_;
  bool begun_ = false;
  LineFeeds line_feeds_;
  std::string field_;
  std::string piece_;  // What the window has been given last.
  std::optional<TextWindow> window_;
  FieldSource fields_;
  bool has_text_ = false;  // Some record has had any.
  std::uint64_t empty_records_ = 0;
};

}  // namespace sheaf::text
