#pragma once

#include <functional>
#include <memory>
#include <stop_token>
#include <string>

#include "engine/text/file_list.h"

namespace sheaf::text {

// Appends more of an input's text, which may be nothing. False at its end.
using TextSource = std::function<bool(std::string&)>;

// The texts of some inputs, one after another, as UTF-8 with LF line ends.
class Inputs {
 public:
  virtual ~Inputs() = default;

  // Moves to the next file or archive member; false after the last.
  virtual bool next() = 0;

  // These describe the current input.
  virtual std::string name() const = 0;
  virtual bool is_stream() const = 0;
  virtual bool append_to(std::string& text) = 0;
  // Gives it from its beginning once more, unless it is a stream. Valid until `next`.
  virtual TextSource reread() = 0;

  virtual Progress progress() const = 0;
};

// Decodes the beginnings of the next files on up to `threads` threads. `stop` ends a long read with
// ErrorCode::cancelled.
std::unique_ptr<Inputs> open_files(std::vector<ListedFile> files, const std::string& encoding,
                                   unsigned threads = 1, std::stop_token stop = {});

// `utf8` must outlive the result.
std::unique_ptr<Inputs> open_text(std::string_view utf8);

}  // namespace sheaf::text
