#pragma once

#include <memory>

#include "sheaf/collocations.h"
#include "sheaf/error.h"
#include "sheaf/types.h"

namespace sheaf {

namespace detail {
class Source;
}

struct StrongestOptions {
  WordId word = kNoWord;  // Only pairs that hold this word, on either side.
  std::size_t top = 20;   // How many pairs to list. At least 1.
  double min_count = 0;   // Leave out pairs with a lower count. At least 0.
};

// The reads that Engine and Reader share. All are safe from several threads. An id outside the
// vocabulary is ErrorCode::invalid_argument. A visitor gets batches in key order, valid during the
// visit alone, and may itself read; it ends a scan early by throwing.
class SHEAF_API View {
 public:
  // The store's sizes, its generation and which results are stale.
  Info info() const;

  // The rules that the store has fixed. Unlike `info`, this never waits for the device.
  Rules rules() const;

  // The whole vocabulary, indexed by id.
  std::vector<Word> words() const;
  std::vector<Word> words(std::span<const WordId> ids) const;

  // The ids of exactly these texts, with kNoWord for those that the store lacks.
  std::vector<WordId> find_words(std::span<const std::string> texts) const;
  // The ids of the classes with these names, with kNoWord for those that the store lacks.
  std::vector<WordId> find_classes(std::span<const std::string> names) const;

  // The ids of tokens under the store's case rule, with kNoWord for those that the store lacks.
  std::vector<WordId> find_tokens(std::span<const std::string> tokens) const;

  // The id of a word as a person types it: the store's case rule applies, and `class:NAME` is a
  // class. Throws ErrorCode::not_found.
  WordId lookup(std::string_view query) const;

  // One pair for each key. An unordered store takes the words in either order.
  std::vector<Pair> get_pairs(std::span<const PairKey> keys) const;
  void scan_pairs(const std::function<void(std::span<const Pair>)>& visit,
                  WordRange left_words = {}) const;

  // The ordered pairs at distance 1, which have no MI. Throws ErrorCode::not_ready unless the store
  // keeps them: see Rules::adjacent.
  void scan_adjacent_pairs(const std::function<void(std::span<const Pair>)>& visit,
                           WordRange left_words = {}) const;

  // The pairs of highest MI, among all or those with a word: by falling MI, then falling count,
  // then key. MI is computed for the pairs that have none or whose count has changed since, and is
  // not stored.
  std::vector<Pair> strongest_pairs(const StrongestOptions& options = {}) const;

  // The best pairs by a measure of association: by falling score, then falling count, then key.
  // The word that is asked about is never left out, as a stop word or as punctuation.
  std::vector<ScoredPair> collocations(const CollocationOptions& options = {}) const;

  std::vector<Disjunct> disjuncts(std::span<const DisjunctId> ids) const;

  // The ids of these disjuncts, with kNoDisjunct for those that the store lacks.
  std::vector<DisjunctId> find_disjuncts(std::span<const Disjunct> disjuncts) const;

  // One count for each key, 0 where there is no such section.
  std::vector<double> get_sections(std::span<const SectionKey> keys) const;
  void scan_sections(const std::function<void(std::span<const Section>)>& visit,
                     WordRange words = {}) const;

  // All memberships, ordered by word, then class.
  std::vector<Membership> memberships() const;

  // What each id has been replaced by, over all substitutions; itself where it has not.
  std::vector<WordId> substitution_map() const;

  // What has been counted, parsed and imported, in the order in which each last had a part added.
  std::vector<Input> inputs() const;

  // The bytes last given to Engine::set_learner_state.
  std::string learner_state() const;

  View(const View&) = delete;
  View& operator=(const View&) = delete;

 protected:
  explicit View(std::unique_ptr<detail::Source> source);
  View(View&& other) noexcept;
  View& operator=(View&& other) noexcept;
  ~View();

  detail::Source& source() const;

 private:
  std::unique_ptr<detail::Source> source_;
};

// A word as tables show it: `class:NAME` for a class. A word that would read as one gains a leading
// backslash.
SHEAF_API std::string label_of(const Word& word);

// The inverse of label_of. Only `text` and `is_class` are set.
SHEAF_API Word word_of_label(std::string_view label);

}  // namespace sheaf
