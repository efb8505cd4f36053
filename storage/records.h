// What a store holds, as the engine hands it over and gets it back.
#pragma once

#include <cstdint>
#include <span>
#include <string>

#include "base/keys.h"
#include "sheaf/types.h"

namespace sheaf::storage {

// What this release writes. It reads every earlier one.
inline constexpr std::uint32_t kFormatVersion = 2;

// Ordered maps from a key to a double. Their numbers are those of the format, in which the lists
// have 9 to 12.
enum class Table : std::uint8_t {
  pairs,                 // (left, right) to count
  mi,                    // (left, right) to MI, where the basis does not imply it
  dirty,                 // (left, right) to 1, for the pairs that need new MI
  sections,              // (word, disjunct) to count
  word_counts,           // id to occurrences; a missing id has 0, as in the next two
  left_sums,             // id to L
  right_sums,            // id to R
  memberships,           // (word, class) to weight
  substitutions,         // (word, what has replaced it) to 1
  basis_left_sums = 13,  // id to L, as it was at the last full MI pass
  basis_right_sums,      // id to R, likewise
  adjacent_pairs,        // (left, right) to count
};

// Sequences that grow only at the end, or are cleared.
enum class List : std::uint8_t {
  words,      // by WordId
  disjuncts,  // by DisjunctId
  inputs,     // the journal of inputs, as storage/input_codec.h encodes them
};

struct WordEntry {
  std::string text{};
  bool is_class = false;
};

// What a commit record holds besides its list of pages.
struct Summary {
  Info info{};  // Storage sets `generation` and `format_version`.
  bool has_dirty_pairs = false;
  std::string learner_state{};
  std::string job{};  // Where an unfinished job stands, as storage/input_codec.h encodes it.
  // The observations at the last full MI pass. 0 if the store has no basis.
  double basis_total = 0;
};

// In Table::memberships, a sense has its weight negated.
inline double stored_weight(const Membership& membership) {
  return membership.sense ? -membership.weight : membership.weight;
}
inline Membership stored_membership(Key key, double weight) {
  return {WordId{high_of(key)}, WordId{low_of(key)}, weight < 0 ? -weight : weight, weight < 0};
}

// Consecutive records, as columns of one length.
struct Batch {
  std::span<const Key> keys{};
  std::span<const double> values{};
};

struct PairBatch {
  std::span<const Key> keys{};
  std::span<const double> counts{};
  std::span<const double> mi{};           // NaN where there is none.
  std::span<const std::uint8_t> dirty{};  // 1 or 0.
};

}  // namespace sheaf::storage
