// The records and settings that every layer shares.
//
// In all of these headers, a field of an options struct is that option's one declaration, and its
// comment is its help. scripts/generate derives C, Guile, Python and the command's flags from it.
#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <limits>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace sheaf {

// Words and classes share one dense range of ids, in order of first appearance. An id is stable for
// the life of its store.
enum class WordId : std::uint32_t {};

// Dense, in order of first appearance. Stable until the sections are cleared or substituted.
enum class DisjunctId : std::uint32_t {};

inline constexpr WordId kNoWord{0xFFFFFFFF};
inline constexpr DisjunctId kNoDisjunct{0xFFFFFFFF};
inline constexpr double kNoMi = std::numeric_limits<double>::quiet_NaN();
inline constexpr std::string_view kWall = "###LEFT-WALL###";

// A word is 1 to kMaxWordBytes bytes of UTF-8 without a NUL.
inline constexpr std::size_t kMaxWordBytes = 65535;
inline constexpr std::uint32_t kMaxWindow = 4096;

// A count that a caller passes is 0 or lies in this range, within which sums are exact.
inline constexpr double kMinCount = 1e-22;
inline constexpr double kMaxCount = 1e22;

constexpr std::uint32_t index_of(WordId id) { return static_cast<std::uint32_t>(id); }
constexpr std::uint32_t index_of(DisjunctId id) { return static_cast<std::uint32_t>(id); }

// An entry of the vocabulary. A class and a word with the same text are different entries.
struct Word {
  std::string text{};
  bool is_class = false;
  double count = 0;  // Occurrences.
  double left_sum = 0;
  double right_sum = 0;

  bool operator==(const Word&) const = default;
};

struct PairKey {
  WordId left{};
  WordId right{};

  bool operator==(const PairKey&) const = default;
};

// A pair that the store lacks has count 0. One that has had no MI pass has a NaN for its MI.
struct Pair {
  WordId left{};
  WordId right{};
  double count = 0;
  double mi = kNoMi;
};

enum class Side : std::uint32_t { left, right };

struct Connector {
  WordId word{};
  Side side = Side::left;

  bool operator==(const Connector&) const = default;
};

// The linked words in sentence order. With no connectors the disjunct is opaque, and `hash` alone
// identifies it; otherwise `hash` is 0.
struct Disjunct {
  std::vector<Connector> connectors{};
  std::uint64_t hash = 0;

  bool operator==(const Disjunct&) const = default;
};

struct SectionKey {
  WordId word{};
  DisjunctId disjunct{};

  bool operator==(const SectionKey&) const = default;
};

struct Section {
  WordId word{};
  DisjunctId disjunct{};
  double count = 0;

  bool operator==(const Section&) const = default;
};

struct Membership {
  WordId word{};
  WordId word_class{};
  double weight = 1;
  // The class already holds a part of the word's sections, and the word keeps the rest. So nothing
  // replaces the word by this class.
  bool sense = false;

  bool operator==(const Membership&) const = default;
};

// Two positions in a sentence, counted from 0. A parser gives left < right.
struct Link {
  std::uint32_t left = 0;
  std::uint32_t right = 0;

  bool operator==(const Link&) const = default;
};

// Sentences laid end to end. The lengths add up to the number of tokens.
struct Sentences {
  std::span<const WordId> tokens{};
  std::span<const std::uint32_t> lengths{};
};

// The links of some sentences laid end to end, with the number of links in each sentence.
struct Links {
  std::span<const Link> links{};
  std::span<const std::uint32_t> counts{};
};

// The ids from `first` up to but excluding `last`. The default is all of them.
struct WordRange {
  WordId first{0};
  WordId last = kNoWord;

  static constexpr WordRange only(WordId word) { return {word, WordId{index_of(word) + 1}}; }
};

enum class Case : std::uint8_t { lower, keep };
enum class Weight : std::uint8_t { flat, distance };

// How a store counts. A store fixes each rule when it first needs it, and refuses any other value
// from then on. In a request, an empty field means the store's rule, or else the default.
struct Rules {
  // Default: the store's, or lower for raw text and keep for tokenized text.
  std::optional<Case> letter_case{};
  // Start each sentence with ###LEFT-WALL###.
  std::optional<bool> wall{};
  // The greatest distance between the words of a pair. From 1 to 4096. Default: the store's, or 6.
  std::optional<std::uint32_t> window{};
  // Add 1 for each pair, or the window over the distance, rounded down. Default: the store's, or
  // flat.
  std::optional<Weight> weight{};
  // Count (a, b) and (b, a) as one pair, and (a, a) as none.
  std::optional<bool> unordered{};
  // Also keep the ordered pairs at distance 1, for projective parses and for classes by exchange.
  // Default: the store's; in a new store, on for learning and off for counting.
  std::optional<bool> adjacent{};

  bool operator==(const Rules&) const = default;
};

struct Info {
  std::uint64_t words = 0;       // Classes aside.
  std::uint64_t vocabulary = 0;  // Words and classes: one more than the highest id.
  std::uint64_t pairs = 0;
  double observations = 0;  // N, the sum of all pair counts.
  std::uint64_t adjacent_pairs = 0;
  std::uint64_t sections = 0;
  std::uint64_t disjuncts = 0;
  double section_total = 0;         // The sum of all section counts.
  std::uint64_t classes = 0;        // Those that have a member.
  std::uint64_t substitutions = 0;  // How often the store has been substituted.
  std::uint64_t generation = 0;     // Of the last checkpoint; 0 before the first.
  bool mi_stale = false;            // A full MI pass could change a value.
  bool sections_stale = false;      // Pairs have been counted since sections were last added.
  bool classes_stale = false;       // Sections or adjacent pairs came after the classes.
  std::uint32_t format_version = 0;
  Rules rules{};
};

enum class InputUse : std::uint8_t { counted, parsed, imported };

// A file, a member of an archive or a pipe that a store has taken in.
struct Input {
  std::string name{};
  InputUse use = InputUse::counted;
  std::string reading{};    // How it was split, such as "raw", or the format of an import.
  std::string encoding{};   // Empty where that is not known.
  std::string field{};      // Of its records, if it has any.
  std::uint64_t bytes = 0;  // Of its text in UTF-8, so far.
  bool finished = false;    // Otherwise the same call goes on with it.
};

struct Progress {
  std::string_view stage{};
  std::string_view unit{};  // What `done` counts, such as "bytes" or "pairs".
  std::uint64_t done = 0;
  std::uint64_t total = 0;  // 0 where it is not known.
};

// The first two callbacks run on the thread that made the call. Any may be empty.
struct Observer {
  // Return false to stop the call, which then throws ErrorCode::cancelled.
  std::function<bool(const Progress&)> progress{};
  // One line for the user, such as that an input was skipped.
  std::function<void(std::string_view)> notice{};
  // Kernels that are not in the cache are about to be compiled, which takes seconds. It runs on any
  // thread, and must not call the engine.
  std::function<void()> compiling{};
};

}  // namespace sheaf
