#pragma once

#include <span>
#include <vector>

#include "engine/text/unicode.h"

namespace sheaf::text {

// A word, a punctuation mark, or "\n" for a line break.
struct RawWord {
  std::string_view text;
  bool closes = false;  // The sentence ends before the next word that does not trail.
  bool trails = false;  // Closing punctuation, set off by a space from what it closes.
  // Narrows either flag, for `No. 5`: that stop closes unless a number follows, and a number trails
  // only such a stop.
  bool of_number = false;
};

// Finds the words and the closing marks of raw text. Nothing beyond the white space on either side
// has a say in them, so what holds for a chunk once holds wherever it stands.
class WordSplitter {
 public:
  // In their plain spelling, and padded if the chunk is. Valid until the next call.
  std::span<const RawWord> split(std::string_view chunk);

 private:
  void split_run(std::string_view run);
  void add_word(std::string_view word);

  WordBoundaries boundaries_;
  std::string plain_;
  std::vector<RawWord> words_;
};

}  // namespace sheaf::text
