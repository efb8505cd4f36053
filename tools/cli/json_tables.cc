#include "cli/json_tables.h"

#include <fmt/core.h>

#include "cli/results.h"
#include "formats/selection.h"

namespace sheaf::cli {
namespace {

// The connectors, or the hash of an opaque disjunct.
Json disjunct_json(const Disjunct& disjunct, const Labels& labels) {
  if (disjunct.connectors.empty()) return fmt::format("#{}", disjunct.hash);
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
  formats::Selection(view, min_count, {}).for_each_pair([&](const Pair& pair) {
    array.add(json_of(pair, labels));
  });
}

void add_sections(const View& view, double min_count, JsonStream& array) {
  const Labels labels(view);
  const auto add = [&](const Section& section, const Disjunct& disjunct) {
    array.add({{"word", labels[section.word]},
               {"disjunct", disjunct_json(disjunct, labels)},
               {"count", section.count}});
  };
  formats::Selection(view, min_count, {}).for_each_section(add);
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
