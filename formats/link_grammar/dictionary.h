// The learned grammar in Link Grammar's terms.
#pragma once

#include "formats/writing/selection.h"

namespace sheaf::formats {

inline constexpr std::string_view kUnknownWord = "<UNKNOWN-WORD>";

// Links to nothing, since every other link name begins with T.
inline constexpr std::string_view kUnknownWordDisjunct = "XXX+";

struct Rule {
  std::string disjunct{};  // Such as `TB- & TC+`.
  double cost = 0;
};

struct EntryWord {
  std::string_view text{};
  unsigned sense = 1;  // Counts the entries that have this word.
};

// A class, or what of a word no class has. It has at least one word and one rule.
struct Entry {
  WordId id{};
  std::vector<EntryWord> words{};
  std::vector<Rule> rules{};
};

// The selection's threshold applies to the sums over each class. Words for
// which `can_write` is false are left out and reported.
std::vector<Entry> learn_dictionary(Selection& selection, bool (*can_write)(std::string_view word));

}  // namespace sheaf::formats
