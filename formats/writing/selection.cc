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

// The sections of any one word name disjuncts all over their list, so looking some up may read all
// of it. They are gathered in waves that grow with the list, which is then read a fixed number of
// times.
void Selection::for_each_section(
    const std::function<void(const Section&, const Disjunct&)>& visit) {
  constexpr std::size_t kSectionsForProgress = 1 << 16;
  const std::size_t wave_size = std::max<std::size_t>(kSectionsForProgress, info_.disjuncts / 32);
  Progress progress{"export", "sections", 0, info_.sections};
  std::vector<Section> wave;
  const auto visit_wave = [&] {
    std::vector<DisjunctId> ids(wave.size());
    std::ranges::transform(wave, ids.begin(), &Section::disjunct);
    const std::vector<Disjunct> disjuncts = view_.disjuncts(ids);
    for (std::size_t i = 0; i < wave.size(); ++i) {
      visit(wave[i], disjuncts[i]);
      if (++report_.sections % kSectionsForProgress == 0) report_progress(observer(), progress);
    }
    wave.clear();
  };
  report_.sections = 0;
  view_.scan_sections([&](std::span<const Section> sections) {
    std::ranges::copy_if(sections, std::back_inserter(wave),
                         [&](const Section& section) { return section.count >= min_count_; });
    progress.done += sections.size();
    if (wave.size() >= wave_size) visit_wave();
    report_progress(observer(), progress);
  });
  visit_wave();
  skip("sections under the minimum count", progress.done - report_.sections);
}

}  // namespace sheaf::formats
