#include "formats/writing/class_sections.h"

#include <algorithm>
#include <cmath>

namespace sheaf::formats {

std::vector<WordId> standing_classes(const Selection& selection) {
  const std::size_t size = selection.words().size();
  std::vector<WordId> strongest(size);
  for (std::uint32_t i = 0; i < size; ++i) strongest[i] = WordId{i};
  std::vector<double> weights(size, -HUGE_VAL);
  // Memberships come in the order of their classes, so a tie goes to the lower id.
  for (const Membership& membership : selection.view().memberships()) {
    const std::uint32_t word = index_of(membership.word);
    if (membership.sense || membership.weight <= weights[word]) continue;
    weights[word] = membership.weight;
    strongest[word] = membership.word_class;
  }

  // A word that was substituted goes where its class goes.
  const std::vector<WordId> substituted = selection.view().substitution_map();
  std::vector<WordId> classes = strongest;
  for (std::size_t i = 0; i < size; ++i) {
    if (!selection.words()[i].is_class) classes[i] = strongest[index_of(substituted[i])];
  }
  return classes;
}

ClassSections::ClassSections(Selection& selection, std::span<const WordId> classes) {
  selection.set_min_count(0);
  std::u32string connectors;
  selection.for_each_section_with_connectors([&](const Section& section, const Disjunct& disjunct) {
    connectors.clear();
    for (const auto& [word, side] : disjunct.connectors) {
      connectors += char32_t(index_of(classes[index_of(word)]) * 2 + (side == Side::right ? 1 : 0));
    }
    const auto [entry, is_new] = ids_.try_emplace(connectors, DisjunctId(disjuncts_.size()));
    if (is_new) disjuncts_.push_back(&entry->first);
    sections_.push_back({classes[index_of(section.word)], entry->second, section.count});
  });
  add_up_repeats();
}

Disjunct ClassSections::disjunct(DisjunctId id) const {
  Disjunct disjunct;
  for (const std::uint32_t code : *disjuncts_[index_of(id)]) {
    disjunct.connectors.push_back({WordId{code / 2}, code % 2 == 1 ? Side::right : Side::left});
  }
  return disjunct;
}

void ClassSections::add_up_repeats() {
  const auto key = [](const Section& section) { return std::pair(section.word, section.disjunct); };
  std::ranges::stable_sort(sections_, {}, key);
  std::size_t kept = 0;
  for (const Section& next : sections_) {
    if (kept != 0 && key(sections_[kept - 1]) == key(next)) {
      sections_[kept - 1].count += next.count;
    } else {
      sections_[kept++] = next;
    }
  }
  sections_.resize(kept);
}

}  // namespace sheaf::formats
