// The record of what a store has taken in: the entries of List::inputs, and Summary::job.
#pragma once

#include <compare>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace sheaf::storage {

// What a store made of an input. The same text may be taken in once in each way.
enum class Intake : std::uint8_t { pairs, sections, import, merge };

// The options that made the links of an input's sections.
struct ParserSettings {
  std::uint8_t method = 0;  // A ParseMethod.
  double penalty = 0;
  double unseen = 0;
  std::uint32_t max_length = 0;
  bool map_words = true;

  bool operator==(const ParserSettings&) const = default;
};

// How an input was read, which is all that it takes to read it that way again.
struct InputPurpose {
  Intake intake = Intake::pairs;
  std::uint64_t round = 0;  // How often the store had been substituted.
  std::string reading{};    // How the text was split, such as "tokenized".
  std::optional<ParserSettings> parser{};
  bool map_words = true;
  std::uint32_t token_rules = 1;  // The edition of the rules that split raw text.
};

// Where an input came from.
struct InputLabel {
  std::string name{};  // As the user gave it.
  std::string path{};  // Absolute, without symbolic links. Empty for a pipe, and in format 1.
  std::string encoding{};
  std::uint64_t first_bytes = 0;  // A hash of up to 64 KiB, before they were decoded.
  std::string field{};            // Of the records that its text was taken from.
};

// Identifies the first `length` bytes of an input's text, as UTF-8 with LF line ends.
struct TextPrefix {
  std::uint64_t length = 0;
  std::uint64_t digest_low = 0;  // XXH3, 128 bits.
  std::uint64_t digest_high = 0;
  std::uint64_t head = 0;  // A hash of its first bytes.

  auto operator<=>(const TextPrefix&) const = default;  // NOLINT(modernize-use-nullptr)
};

struct SampledLine {
  std::uint32_t hash = 0;
  std::uint32_t bytes = 0;  // Of all lines with this text.
};

// Enough of a text to tell whether another is much like it. engine/text/fingerprint.h makes it.
struct Sketch {
  std::vector<std::uint32_t> milestones{};  // Hashes of ever longer beginnings.
  std::vector<SampledLine> lines{};         // Those with the lowest hashes, in that order.
  std::uint64_t unended_bytes = 0;          // After the last line end.
};

struct Fingerprint {
  TextPrefix text{};
  std::optional<Sketch> sketch{};  // Format 1 has none.
};

// Where reading goes on: `skip` sentences after the byte `start`.
struct InputPosition {
  Fingerprint seen{};  // Covers all that comes before that point.
  std::uint64_t start = 0;
  std::uint64_t skip = 0;
  bool finished = false;  // The input ended there.
};

// Says that an input has been added up to a position.
struct InputMark {
  InputPurpose purpose{};
  InputLabel label{};
  InputPosition position{};
  bool again = false;           // Made by a run that adds finished inputs once more.
  std::uint64_t continues = 0;  // The mark that this one carries on, counted from 1; or 0.
  bool removes = false;         // It says only that the mark `continues` has been taken out.
  bool names = false;           // It says only that the text of `continues` has this label too.
  bool trimmed = false;         // It comes from a store that was trimmed after it.
  // What an import added.
  bool gave_sections = false;
  bool gave_others = false;
};

// Each number is a length that the journal once had.
struct InputJob {
  std::uint64_t sections_from = 0;  // The sections of the marks up to here have been dropped.
  // `again` marks after these belong to a run that has not ended, and so do those in `unsettled`.
  std::uint64_t pairs_settled = 0;
  std::uint64_t sections_settled = 0;
  std::vector<std::uint64_t> unsettled{};
  std::uint64_t trimmed_at = 0;  // Some pairs of the marks up to here may be gone.
  std::uint64_t replacing = 0;   // A hash of the request that is replacing the sections, or 0.
  bool old_token_rules = false;  // Format 1 split its text, and the user has not yet been told.
};

std::string encode_input_mark(const InputMark& mark);
std::string encode_input_job(const InputJob& job);

// Both throw ErrorCode::damaged. No bytes are the default job.
InputMark decode_input_mark(std::string_view bytes);
InputJob decode_input_job(std::string_view bytes);

}  // namespace sheaf::storage
