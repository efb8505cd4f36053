// The entries of List::inputs, and Summary::job.
#pragma once

#include <compare>
#include <cstdint>
#include <string>
#include <string_view>

namespace sheaf::storage {

// What an input was read for. The same text under another purpose is another input.
struct InputPurpose {
  bool sections = false;    // Otherwise pairs.
  std::uint64_t round = 0;  // How often the store had been substituted.
  std::string reading{};    // How the text was split, such as "tokenized".
  std::string parser{};     // The parse flags, where the engine parsed it.

  bool operator==(const InputPurpose&) const = default;
};

// Identifies the first `length` bytes of an input's text, as UTF-8 with LF line ends.
struct TextPrefix {
  std::uint64_t length = 0;
  std::uint64_t digest_low = 0;  // XXH3, 128 bits.
  std::uint64_t digest_high = 0;
  std::uint64_t head = 0;  // A hash of its first bytes, by which an input finds its marks.

  auto operator<=>(const TextPrefix&) const = default;  // NOLINT(modernize-use-nullptr)
};

// Where reading goes on: `skip` items after the byte `start`.
struct InputPosition {
  TextPrefix seen{};  // Covers all that comes before that point.
  std::uint64_t start = 0;
  std::uint64_t skip = 0;
  bool finished = false;  // The input ended there.
};

// Says that an input has been added up to a position.
struct InputMark {
  InputPurpose purpose{};
  std::string name{};
  InputPosition position{};
  bool again = false;           // Made by a run that adds finished inputs once more.
  std::uint64_t continues = 0;  // The mark that this one carries on, counted from 1; or 0.
};

// Each index is into the journal.
struct InputJob {
  std::uint64_t sections_from = 0;  // Marks of sections before this one are void.
  // `again` marks from these on belong to a run that has not ended.
  std::uint64_t pairs_settled = 0;
  std::uint64_t sections_settled = 0;
  std::uint64_t replacing = 0;  // A hash of the request that is replacing the sections, or 0.
};

std::string encode_input_mark(const InputMark& mark);
std::string encode_input_job(const InputJob& job);

// Both throw ErrorCode::damaged. No bytes are the default job.
InputMark decode_input_mark(std::string_view bytes);
InputJob decode_input_job(std::string_view bytes);

}  // namespace sheaf::storage
