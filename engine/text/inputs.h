#pragma once

#include <functional>
#include <memory>
#include <stop_token>
#include <string>

#include "engine/text/file_list.h"
#include "engine/text/input_text.h"
#include "engine/text/text_piece.h"
#include "storage/input_codec.h"

namespace sheaf::text {

// Appends more of an input's text, which may be nothing. False at its end.
using TextSource = std::function<bool(std::string&)>;

// What is known of an input before its text has been read.
struct InputHead {
  storage::InputLabel label{};
  bool is_pipe = false;  // Itself, and not as a member of an archive that comes through one.
  const ListedFile* file = nullptr;  // That holds it, if any does. Valid as long as the Inputs.
};

// The texts of some inputs, one after another, as UTF-8 with LF line ends.
class Inputs {
 public:
  virtual ~Inputs() = default;

  // Moves to the next file or archive member; false after the last.
  virtual bool next() = 0;

  // These describe the current input.
  virtual std::optional<TextPiece> read() = 0;  // More of its text, which may be nothing.
  virtual InputHead head() const = 0;           // After the first `read`.
  virtual bool is_stream() const = 0;
  virtual std::uint64_t empty_records() const { return 0; }  // So far.
  // Gives it from its beginning once more, unless it is a stream. Valid until `next`.
  virtual TextSource reread() = 0;

  virtual Progress progress() const = 0;

  // After the last input: the members of archives that were left out for their names.
  virtual Paths hidden_members() const { return {}; }
};

// Decodes the beginnings of the next files, and the next pieces of a large plain one, on up to
// `threads` threads. `stop` ends a long read with
// ErrorCode::cancelled.
std::unique_ptr<Inputs> open_files(std::vector<ListedFile> files, const Decoding& decoding,
                                   unsigned threads = 1, std::stop_token stop = {});

// Visits each input on the calling thread. The first piece of its text has 4 KiB or more, or all.
void visit_inputs(std::vector<ListedFile> files, const Decoding& decoding, const Observer& observer,
                  const std::function<void(const InputHead&, const TextSource&)>& visit);

// `utf8` must outlive the result.
std::unique_ptr<Inputs> open_text(std::string_view utf8);

}  // namespace sheaf::text
