// Sections and substitution as plain CPU code, to compare an engine with.
#pragma once

#include <map>

#include "base/keys.h"
#include "sheaf/engine.h"
#include "tests/support/support.h"

namespace sheaf::test {

// Sentences and links that own their memory.
struct Parsed {
  std::vector<WordId> tokens{};
  std::vector<std::uint32_t> lengths{};
  std::vector<Link> links{};
  std::vector<std::uint32_t> counts{};

  void add(const std::vector<WordId>& sentence, const std::vector<Link>& its_links);
  Sentences sentences() const { return {tokens, lengths}; }
  Links linkage() const { return {links, counts}; }
};

class Model {
 public:
  std::vector<DisjunctId> intern(std::span<const Disjunct> wanted);
  void add_pairs(std::span<const Pair> added, bool unordered);
  void add_sections(std::span<const Section> added);
  void count(Sentences sentences, Links links, bool map_words = true);
  SubstitutionReport substitute(std::span<const Membership> memberships, bool unordered);
  void clear_sections();
  WordId mapped(WordId word) const;

  // Whether `view` holds just this, ids included.
  ::testing::AssertionResult matches(const View& view) const;
  ::testing::AssertionResult matches_sections(const View& view) const;

  std::map<Key, double> pairs, sections, word_counts;
  std::vector<Disjunct> disjuncts;

 private:
  DisjunctId intern(const Disjunct& disjunct);

  std::map<std::vector<std::uint64_t>, DisjunctId> ids_;
  std::map<WordId, WordId> map_;
};

// Changed, merged and eliminated, for pairs and then for sections, and the rest.
inline auto figures_of(const SubstitutionReport& report) {
  const auto three = [](const SubstitutionCounts& counts) {
    return std::tuple(counts.changed, counts.merged, counts.eliminated);
  };
  return std::tuple(three(report.pairs), three(report.sections), report.words,
                    report.eliminated_count);
}

}  // namespace sheaf::test
