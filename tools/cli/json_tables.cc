#include "cli/json_tables.h"

#include <fmt/core.h>

#include "cli/results.h"

namespace sheaf::cli {
namespace {

// The connectors, or the hash of an opaque disjunct.
Json disjunct_json(const Disjunct& disjunct, const Labels& labels) {
  if (disjunct.connectors.empty()) return fmt::format("#{:016x}", disjunct.hash);
  return Json::array(disjunct.connectors, [&](const Connector& connector) {
    return labels[connector.word] + (connector.side == Side::left ? '-' : '+');
  });
}

void add_words(const View& view, double min_count, JsonStream& array) {
  for (const Word& word : view.words()) {
    if (word.count < min_count) continue;
    array.add({{"word", label_of(word)},
               {"count", word.count},
               {"left_sum", word.left_sum},
               {"right_sum", word.right_sum}});
  }
}

void add_pairs(const View& view, double min_count, JsonStream& array) {
  const Labels labels(view);
  view.scan_pairs([&](std::span<const Pair> pairs) {
    for (const Pair& pair : pairs) {
      if (pair.count >= min_count) array.add(json_of(pair, labels));
    }
  });
}

void add_sections(const View& view, double min_count, JsonStream& array) {
  const Labels labels(view);
  view.scan_sections([&](std::span<const Section> sections) {
    std::vector<DisjunctId> ids;
    for (const Section& section : sections) ids.push_back(section.disjunct);
    const std::vector<Disjunct> disjuncts = view.disjuncts(ids);
    for (std::size_t i = 0; i < sections.size(); ++i) {
      if (sections[i].count < min_count) continue;
      array.add({{"word", labels[sections[i].word]},
                 {"disjunct", disjunct_json(disjuncts[i], labels)},
                 {"count", sections[i].count}});
    }
  });
}

void add_classes(const View& view, double min_count, JsonStream& array) {
  if (min_count != 0) fail_usage("memberships have no count; leave out --min-count");
  const Labels labels(view);
  for (const auto& [word, word_class, weight] : view.memberships()) {
    array.add({{"word", labels[word]}, {"class", labels[word_class]}, {"weight", weight}});
  }
}

}  // namespace

void write_json_table(const View& view, formats::Table table, double min_count, Output& out) {
  constexpr std::array kWriters = {add_words, add_pairs, add_sections, add_classes};
  JsonStream array(out);
  kWriters[std::size_t(table)](view, min_count, array);
  array.finish();
}

}  // namespace sheaf::cli
