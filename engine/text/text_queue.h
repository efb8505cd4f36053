#pragma once

#include <deque>

#include "engine/text/inputs.h"

namespace sheaf::text {

// The text of the current input that has not been consumed. It is read as far as it is asked for,
// and copied only where that spans two pieces.
class TextQueue {
 public:
  explicit TextQueue(Inputs& inputs) : inputs_(&inputs) {}

  // What has been consumed.
  const Fingerprinter& consumed() const { return consumed_; }

  // Reads until it holds so many bytes, or the input has ended. Returns how many it holds.
  std::size_t hold(std::size_t bytes);
  bool ended() const { return ended_; }

  // The next so many bytes, or fewer at the input's end. Valid until another call.
  std::string_view peek(std::size_t bytes);

  // These take bytes that it holds. `first` counts from the next one.
  void append_to(std::string& text, std::size_t first, std::size_t bytes) const;
  void consume(std::size_t bytes);
  SharedText take(std::size_t bytes);  // A space ends the text, or follows it.

 private:
  struct Held {
    TextPiece piece;
    std::uint64_t start;  // In the input.

    std::uint64_t end() const { return start + piece.text.view.size(); }
  };

  std::string_view rest_of_first_piece() const;

  Inputs* inputs_;
  Fingerprinter consumed_;
  std::deque<Held> held_;
  std::uint64_t read_ = 0;
  bool ended_ = false;
  std::string joined_;  // The next bytes, if `peek` had to join pieces.
};

}  // namespace sheaf::text
