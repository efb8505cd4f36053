// Options and results of counting, mutual information (MI) and trimming.
#pragma once

#include <chrono>

#include "sheaf/text.h"
#include "sheaf/types.h"

namespace sheaf {

struct CountOptions {
  std::uint32_t window = 0;  // For this call alone. 0: the store's.
  bool map_words = true;     // Replace words as earlier substitutions did.
  Reserved reserved{};
};

// A dirty pass covers only the pairs whose own count has changed since the last pass.
enum class MiPass : std::uint8_t { all, dirty, none };

// How a call that reads files treats them. It knows each by its content: it skips a finished one
// and continues one that is half done or has grown.
struct FileOptions {
  TextOptions text{};
  bool again = false;     // Add finished inputs once more.
  bool map_words = true;  // Replace words as earlier substitutions did.
  // Checkpoint at the first sentence end after each so many tokens, or after this much time.
  // 0 turns either off.
  std::uint64_t checkpoint_tokens = 0;
  std::chrono::seconds checkpoint_interval{60};
  Reserved reserved{};
};

struct FileReport {
  std::uint64_t inputs = 0;   // Read in whole or in part.
  std::uint64_t skipped = 0;  // Finished earlier.
  std::uint64_t sentences = 0;
  std::uint64_t tokens = 0;
  std::uint64_t split_sentences = 0;  // Parsed in pieces.
  Reserved reserved{};
};

// Bins of equal width from `low` to `high`. A bin includes its lower edge.
struct HistogramOptions {
  double low = -10;
  double high = 25;
  std::uint32_t bins = 35;
  Reserved reserved{};
};

struct Histogram {
  std::vector<std::uint64_t> bins{};
  std::uint64_t below = 0;
  std::uint64_t above = 0;
  std::uint64_t without_mi = 0;
};

struct PairFilter {
  std::optional<double> mi_above{};  // Strict. A pair without MI is not above anything.
  double min_count = 0;
  Reserved reserved{};
};

// All is judged on the state before the call.
struct TrimOptions {
  double min_count = 0;
  // For a pair, the left sum of its left word and the right sum of its right word. For a section,
  // the sum of its word's section counts.
  double min_word_count = 0;
  Reserved reserved{};
};

struct TrimReport {
  std::uint64_t removed = 0;
  std::uint64_t kept = 0;
  Reserved reserved{};
};

}  // namespace sheaf
