#include "cli/highlights.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>

namespace sheaf::cli {

StrongPairs strong_pairs(const View& view, std::size_t top) {
  // About 100 for a shelf of novels, and 1 for a page.
  const double wanted = std::sqrt(view.info().observations) / 80;
  StrongPairs strong;
  for (const double step : {2, 5, 10, 20, 50, 100}) {
    if (step <= wanted) strong.min_count = step;
  }
  strong.pairs = view.strongest_pairs({.top = top, .min_count = strong.min_count});
  if (strong.pairs.empty()) strong = {0, view.strongest_pairs({.top = top})};
  return strong;
}

std::string condition_of(const StrongPairs& strong) {
  return strong.min_count > 0 ? fmt::format(" seen {} times or more", grouped(strong.min_count))
                              : "";
}

std::vector<CommonSection> common_sections(const View& view, const Labels& labels,
                                           std::size_t top) {
  constexpr std::size_t kCandidates = 10000;
  std::vector<Section> commonest;
  view.scan_sections([&](std::span<const Section> sections) {
    const double least = commonest.size() == kCandidates ? commonest.back().count : 0;
    std::ranges::copy_if(sections, std::back_inserter(commonest),
                         [&](const Section& section) { return section.count > least; });
    std::ranges::stable_sort(commonest, std::greater{}, &Section::count);
    commonest.resize(std::min(commonest.size(), kCandidates));
  });
  std::vector<DisjunctId> ids(commonest.size());
  std::ranges::transform(commonest, ids.begin(), &Section::disjunct);
  const std::vector<Disjunct> disjuncts = view.disjuncts(ids);

  const auto is_word = [&](WordId id) { return has_letter(labels[id]); };
  std::vector<CommonSection> best;
  for (const std::size_t length : {3, 2, 1}) {
    for (std::size_t i = 0; i < commonest.size() && best.size() < top; ++i) {
      const WordId word = commonest[i].word;
      const auto& connectors = disjuncts[i].connectors;
      if (connectors.size() >= length && is_word(word) &&
          std::ranges::all_of(connectors, is_word, &Connector::word) &&
          std::ranges::count(best, word, &CommonSection::word) == 0) {
        best.push_back({word, connectors, commonest[i].count});
      }
    }
  }
  return best;
}

std::vector<WordClass> classes_of(const View& view, const Labels& labels) {
  std::map<WordId, std::vector<WordId>> members;
  for (const Membership& membership : view.memberships()) {
    members[membership.word_class].push_back(membership.word);
  }
  std::vector<WordClass> classes;
  for (auto& [id, words] : members) {
    std::ranges::stable_sort(words, std::greater{},
                             [&](WordId word) { return labels.count(word); });
    classes.push_back({id, std::move(words)});
  }
  std::ranges::stable_sort(classes, std::greater{}, [](auto& item) { return item.members.size(); });
  return classes;
}

std::string largest_classes_text(std::span<const WordClass> classes, const Labels& labels) {
  constexpr std::size_t kClasses = 10;
  constexpr std::size_t kColumnsOfWords = 52;
  if (classes.empty()) return "";
  Table table("lrl");
  for (const auto& [id, members] : classes.first(std::min(kClasses, classes.size()))) {
    std::string words = labels[members.front()];
    std::size_t shown = 1;
    while (shown < members.size() &&
           columns_of(words) + columns_of(labels[members[shown]]) < kColumnsOfWords) {
      words += ' ' + labels[members[shown++]];
    }
    table.add({labels[id], plural(members.size(), "word"),
               shown < members.size() ? words + " …" : words});
  }
  return "\nLargest classes\n" + table.text("  ");
}

std::string describe(const ClusterReport& report) {
  return fmt::format("{} into {}", plural(report.words, "word"), plural(report.classes, "class"));
}

}  // namespace sheaf::cli
