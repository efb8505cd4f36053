// One file or archive member that is being imported.
//
// Its bytes are read once, into a window. First the planner looks ahead in that window, for as long
// as the text runs like one that the store has; then the format's reader consumes it. All that
// enters the window also goes into the fingerprint.
#pragma once

#include "engine/text/decoder.h"
#include "engine/text/fingerprint.h"
#include "engine/text/inputs.h"
#include "engine/text/unpacker.h"
#include "formats/registry.h"

namespace sheaf::formats {

class InputFile {
 public:
  // Takes the unpacker's current input. Without a `format`, that is told from the file.
  InputFile(text::Unpacker& unpacker, text::Decoder& decoder, const Format* format,
            const ImportOptions& options);
  InputFile(const InputFile&) = delete;
  InputFile& operator=(const InputFile&) = delete;

  // For the record of inputs.
  text::InputHead head() const;

  // The text that identifies the input: its own, and a line for the files that belong to it.
  text::TextSource look_ahead();

  // Whether looking ahead went so far that the beginning has been let go.
  bool lost_beginning() const { return lost_beginning_; }

  // Gives the records to the sink, and returns the fingerprint of the identifying text.
  text::Fingerprint read(Sink& sink);

 private:
  std::size_t read_bytes(std::span<char> buffer);
  std::string_view next_piece();

  text::Unpacker& unpacker_;
  text::Decoder& decoder_;
  const Format* format_;
  const ImportOptions& options_;

  std::string bytes_;        // The first ones, or the latest of a binary file.
  std::string_view unread_;  // Of `bytes_`.
  bool is_binary_ = false;
  TextWindow window_;
  bool lost_beginning_ = false;

  LineFeeds line_feeds_;
  text::Fingerprinter fingerprinter_;
  std::string companions_line_;
};

}  // namespace sheaf::formats
