#include <algorithm>
#include <cmath>
#include <map>

#include "base/fail.h"
#include "engine/stages/cluster/cluster.h"
#include "engine/state/checks.h"

namespace sheaf {
namespace {

Key key_of(const Membership& membership) {
  return make_key(membership.word, membership.word_class);
}

void check_membership(const Membership& membership, const Vocabulary& vocabulary) {
  check_word(membership.word, vocabulary.size());
  check_word(membership.word_class, vocabulary.size());
  if (!vocabulary[membership.word_class].is_class) {
    fail(ErrorCode::invalid_argument,
         "'{}' is a word, so it can have no members; intern_classes makes a class",
         vocabulary[membership.word_class].text);
  }
  if (!(membership.weight > 0 && std::isfinite(membership.weight))) {
    fail(ErrorCode::invalid_argument, "'{}' has the weight {} in '{}'; give a number above 0",
         vocabulary[membership.word].text, membership.weight,
         vocabulary[membership.word_class].text);
  }
}

}  // namespace

std::vector<Membership> with_senses(const std::vector<Membership>& memberships,
                                    std::span<const Membership> senses) {
  std::map<Key, Membership> joined;
  for (const Membership& membership : memberships) joined[key_of(membership)] = membership;
  for (Membership sense : senses) {
    if (!sense.sense) continue;
    Membership& held = joined[key_of(sense)];
    if (held.sense) sense.weight += held.weight;
    held = sense;
  }
  std::vector<Membership> sorted;
  sorted.reserve(joined.size());
  for (const auto& entry : joined) sorted.push_back(entry.second);
  return sorted;
}

void replace_classes(Metadata& metadata, const std::vector<Membership>& memberships) {
  metadata.memberships = with_senses(memberships, *metadata.memberships);
  metadata.stale.classes = false;
}

void assign_classes(const Vocabulary& vocabulary, std::span<const Membership> memberships,
                    Metadata& metadata) {
  for (const Membership& membership : memberships) check_membership(membership, vocabulary);

  std::vector<Membership> sorted(memberships.begin(), memberships.end());
  std::ranges::sort(sorted, {}, key_of);
  if (const auto twice = std::ranges::adjacent_find(sorted, {}, key_of); twice != sorted.end()) {
    fail(ErrorCode::invalid_argument, "'{}' is given twice as a member of '{}'; give it once",
         vocabulary[twice->word].text, vocabulary[twice->word_class].text);
  }
  metadata.memberships = std::move(sorted);
  metadata.stale.classes = false;
}

}  // namespace sheaf
