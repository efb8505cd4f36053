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

Json json_of(const ClusterReport& report) {
  return {{"words", report.words}, {"classes", report.classes}, {"iterations", report.iterations}};
}

std::string describe(const ClusterReport& report) {
  return fmt::format("{} into {}", plural(report.words, "word"), plural(report.classes, "class"));
}

}  // namespace sheaf::cli
