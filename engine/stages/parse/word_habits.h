// What the projective parser knows of a word besides its MI. Both come from counts alone:
//
// - A common word makes a poor head. That keeps function words as leaves.
// - A word that seldom closes a phrase, such as "the", looks right for its head. One that often
//   does looks left.
//
// docs/parsing.md has the formulas.
#pragma once

#include "engine/state/workspace.h"
#include "kernels/shared.h"

namespace sheaf {

// The weights of a link's score, beside a penalty of 2 for distance. One setting serves all
// languages.
inline constexpr double kMiWeight = 0.125;
inline constexpr double kCommonWeight = 0.7;
inline constexpr double kLeanWeight = 4;

// Stands for punctuation that the vocabulary lacks, as kNoWord does for a word.
inline constexpr WordId kUnknownPunctuation{SHEAF_UNKNOWN_PUNCTUATION};

struct Habits {
  gpu::Buffer<std::uint8_t> marks{};           // By id, whether it is punctuation.
  gpu::Buffer<kernels::WordHabits> by_word{};  // The last is that of every later word.
  WordId wall = kNoWord;
};

// They stay with the pool of adjacent pairs, until that or the words' counts change.
Habits habits_of(const Workspace& space);

}  // namespace sheaf
