#include "formats/writing/selection.h"

#include <algorithm>

namespace sheaf::formats {

std::vector<Membership> present_memberships(const View& view) {
  const std::vector<Membership> stored = view.memberships();
  const auto stored_of = [&](WordId word) {
    const auto [first, last] = std::equal_range(
        stored.begin(), stored.end(), Membership{word},
        [](const Membership& one, const Membership& other) { return one.word < other.word; });
    return std::span(first, last);
  };
  const std::vector<WordId> replacements = view.substitution_map();
  std::vector<Membership> present;
  for (std::uint32_t id = 0; id < replacements.size(); ++id) {
    const WordId word{id};
    const WordId replacement = replacements[id];
    auto memberships = stored_of(word);
    if (memberships.empty() && replacement != word) {
      memberships = stored_of(replacement);
      if (memberships.empty()) present.push_back({word, replacement});
    }
    for (const Membership& each : memberships) {
      if (each.word == word || each.word_class != word)
        present.push_back({word, each.word_class, each.weight, each.sense});
    }
  }
  return present;
}

}  // namespace sheaf::formats
