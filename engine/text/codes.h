// What a chunk of text comes to: for each of its words a token with flags, or a line break. The
// host's tokenizer and the device's both find sentences from these alone.
#pragma once

#include "engine/text/lexicon.h"
#include "kernels/shared.h"

namespace sheaf::text {

using Code = std::uint32_t;

static_assert(Lexicon::kTokenBits == kernels::kTokenBits);

inline constexpr Code kTokenMask = (1U << kernels::kTokenBits) - 1;

// The flags of a RawWord. The third stands only beside one of the others.
inline constexpr Code kCloses = 1U << kernels::kClosesBit;
inline constexpr Code kTrails = 1U << kernels::kTrailsBit;
inline constexpr Code kOfNumber = 1U << kernels::kOfNumberBit;

inline constexpr Code kLineBreak = kOfNumber;
inline constexpr Code kBlockEnd = kLineBreak + 1;  // In a batch on the device.

}  // namespace sheaf::text
