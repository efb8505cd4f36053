#include "cli/highlights.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "cli/table.h"

namespace sheaf::cli {

std::vector<Pair> strong_pairs(const View& view, std::size_t top) {
  // About 100 for a shelf of novels, and 1 for a page.
  const double wanted = std::sqrt(view.info().observations) / 80;
  double min_count = 0;
  for (const double step : {2, 5, 10, 20, 50, 100}) {
    if (step <= wanted) min_count = step;
  }
  const std::vector<Pair> pairs = view.strongest_pairs({.top = top, .min_count = min_count});
  return pairs.empty() ? view.strongest_pairs({.top = top}) : pairs;
}

bool is_word(std::string_view label) { return has_letter(label) && label != kWall; }

std::vector<WordId> commonest_words(const Labels& labels, std::size_t count) {
  std::vector<WordId> ids;
  for (std::uint32_t id = 0; id < labels.size(); ++id) {
    if (labels.count(WordId{id}) > 0 && is_word(labels[WordId{id}])) ids.push_back(WordId{id});
  }
  count = std::min(count, ids.size());
  std::ranges::partial_sort(ids, ids.begin() + std::ptrdiff_t(count), {},
                            [&](WordId id) { return std::pair(-labels.count(id), id); });
  ids.resize(count);
  return ids;
}

std::size_t function_words(std::span<const WordId> commonest, const Labels& labels) {
  double excess = 0;  // Of the rest over those that are taken.
  for (const WordId word : commonest) excess += labels.count(word);
  std::size_t taken = 0;
  while (excess > 0 && taken < commonest.size() / 3) excess -= 2 * labels.count(commonest[taken++]);
  return taken;
}

std::string words_within(std::span<const WordId> words, const Labels& labels, std::size_t columns) {
  std::string text;
  for (const WordId word : words) {
    if (!text.empty() && columns_of(text) + columns_of(labels[word]) >= columns) break;
    text += (text.empty() ? "" : " ") + labels[word];
  }
  return text;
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

  const auto is_plain = [&](WordId id) { return is_word(labels[id]); };
  std::vector<CommonSection> best;
  for (const std::size_t length : {3, 2, 1}) {
    for (std::size_t i = 0; i < commonest.size() && best.size() < top; ++i) {
      const WordId word = commonest[i].word;
      const auto& connectors = disjuncts[i].connectors;
      if (connectors.size() >= length && is_plain(word) &&
          std::ranges::all_of(connectors, is_plain, &Connector::word) &&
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

std::string classes_text(std::string_view heading, std::span<const WordClass> classes,
                         const Labels& labels) {
  constexpr std::size_t kClasses = 10;
  constexpr std::size_t kColumnsOfWords = 52;
  if (classes.empty()) return "";
  Table table("lrl");
  for (const auto& [id, members] : classes.first(std::min(kClasses, classes.size()))) {
    table.add({labels[id], plural(members.size(), "word"),
               words_within(members, labels, kColumnsOfWords)});
  }
  return fmt::format("\n{}\n{}", heading, table.text("  "));
}

std::string describe(const ClusterReport& report) {
  return fmt::format("{} into {}", plural(report.words, "word"), plural(report.classes, "class"));
}

}  // namespace sheaf::cli
