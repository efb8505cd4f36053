// Options and results of counting, mutual information (MI) and trimming.
#pragma once

#include <chrono>

#include "sheaf/text.h"
#include "sheaf/types.h"

namespace sheaf {

struct CountOptions {
  // For this call alone. Default: the store's.
  std::uint32_t window = 0;
  // Replace words as earlier substitutions did.
  bool map_words = true;

  bool operator==(const CountOptions&) const = default;
};

// A dirty pass covers only the pairs whose own count has changed since the last pass.
enum class MiPass : std::uint8_t { all, dirty, none };

// How a call that reads files treats them. It knows each by its content: it skips a finished one
// and continues one that is half done or has grown.
struct FileOptions {
  TextOptions text{};
  // Add inputs that are finished once more.
  bool again = false;
  // Replace words as earlier substitutions did.
  bool map_words = true;
  // Checkpoint at the first sentence end after each so many tokens. Default: by time alone.
  std::uint64_t checkpoint_tokens = 0;
  // Checkpoint after each so many seconds, or never if it is 0.
  std::chrono::seconds checkpoint_interval{60};

  bool operator==(const FileOptions&) const = default;
};

// What a call read.
struct FileReport {
  std::uint64_t inputs = 0;   // Read in whole or in part.
  std::uint64_t skipped = 0;  // Finished earlier.
  std::uint64_t sentences = 0;
  std::uint64_t tokens = 0;
  std::uint64_t split_sentences = 0;  // Parsed in pieces.
  std::uint64_t empty_records = 0;    // Skipped, since their field is empty or null.
};

// Bins of equal width from `low` to `high`. A bin includes its lower edge.
struct HistogramOptions {
  double low = -10;         // The lower edge of the first bin.
  double high = 25;         // The upper edge of the last bin.
  std::uint32_t bins = 35;  // How many there are. At least 1.

  bool operator==(const HistogramOptions&) const = default;
};

struct Histogram {
  std::vector<std::uint64_t> bins{};
  std::uint64_t below = 0;
  std::uint64_t above = 0;
  std::uint64_t without_mi = 0;
};

struct PairFilter {
  std::optional<double> mi_above{};  // Only pairs that have an MI, and one above this.
  double min_count = 0;              // Leave out pairs with a lower count. At least 0.

  bool operator==(const PairFilter&) const = default;
};

// All is judged on the state before the call.
struct TrimOptions {
  // Remove the pairs or sections with a lower count. At least 0.
  double min_count = 0;
  // Remove those with a word whose sum is lower. For a pair, that is the left sum of its left word
  // or the right sum of its right word; for a section, the sum of its word's sections. At least 0.
  double min_word_count = 0;

  bool operator==(const TrimOptions&) const = default;
};

// Numbers of pairs, or of sections.
struct TrimReport {
  std::uint64_t removed = 0;
  std::uint64_t kept = 0;
};

}  // namespace sheaf
