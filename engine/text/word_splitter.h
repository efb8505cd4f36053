#pragma once

#include <span>
#include <vector>

#include "engine/text/unicode.h"

namespace sheaf::text {

struct RawWord {
  std::string_view text;
  bool closes = false;  // The sentence ends before the next word that does not trail.
  bool trails = false;  // Closing punctuation, set off by a space from what it closes.
};

// Finds the words and the closing marks of raw text. Nothing beyond the white space on either side
// has a say in them, so what holds for a chunk once holds wherever it stands.
class WordSplitter {
 public:
  // In NFC, and padded if the chunk is. Valid until the next call.
  std::span<const RawWord> split(std::string_view chunk);

 private:
  void split_run(std::string_view run);

  WordBoundaries boundaries_;
  std::string composed_;
  std::vector<RawWord> words_;
};

}  // namespace sheaf::text
