#include "cli/results.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace sheaf::cli {

Labels::Labels(const View& view) { add(view.words()); }

Labels::Labels(const View& view, std::vector<WordId> ids) : ids_(std::move(ids)) {
  std::ranges::sort(ids_);
  add(view.words(ids_));
}

void Labels::add(std::span<const Word> words) {
  for (const Word& word : words) {
    labels_.push_back(label_of(word));
    counts_.push_back(word.count > 0 ? word.count : (word.left_sum + word.right_sum) / 2);
  }
}

std::size_t Labels::place_of(WordId id) const {
  return ids_.empty() ? index_of(id) : std::ranges::lower_bound(ids_, id) - ids_.begin();
}

Json json_of(const Pair& pair, const Labels& labels) {
  return {{"left", labels[pair.left]},
          {"right", labels[pair.right]},
          {"count", pair.count},
          {"mi", pair.mi}};
}

std::string flags_of(Rules rules) {
  std::string flags;
  for_each_field(rules, [&]<class T>(const std::optional<T>& rule, const Field& field) {
    if (!rule || (std::is_same_v<T, bool> && rule == T{})) return;
    flags += fmt::format(" --{}", field.keyword);
    if constexpr (HasChoices<T>) flags += fmt::format(" {}", name_of_choice(*rule));
    if constexpr (std::is_same_v<T, std::uint32_t>) flags += fmt::format(" {}", *rule);
  });
  return flags.erase(0, 1);
}

std::string contents_of(const Info& info) {
  std::string text = plural(info.words, "word");
  std::string last = plural(info.pairs, "pair");
  for (const auto& [count, noun] : {std::pair(info.sections, "section"), {info.classes, "class"}}) {
    if (count > 0) text += ", " + std::exchange(last, plural(count, noun));
  }
  return text + " and " + last;
}

void print_change(Session& session, Json json, const std::string& sentence, const Info& info) {
  json["store"] = json_of(info);
  session.print(json, fmt::format("{}.\nThe store holds {}.{}\n", sentence, contents_of(info),
                                  info.mi_stale ? " Its MI is stale until `sheaf mi`." : ""));
}

std::string describe(const FileReport& report) {
  std::string skipped;
  if (report.skipped > 0) skipped += "; skipped " + plural(report.skipped, "finished input");
  if (report.empty_records > 0)
    skipped += "; skipped " + plural(report.empty_records, "empty record");
  if (report.inputs == 0) return "nothing new" + skipped;
  return fmt::format("{} in {} of {}{}", plural(report.tokens, "token"),
                     plural(report.sentences, "sentence"), plural(report.inputs, "input"), skipped);
}

WordId query_word(Session& session, const View& store, std::string_view word) {
  const WordId id = store.lookup(word);
  if (const WordId now = store.substitution_map()[index_of(id)]; now != id) {
    session.console().notice(fmt::format("'{}' has been replaced by {}; ask for that.", word,
                                         label_of(store.words({&now, 1})[0])));
  }
  return id;
}

void notice_split_sentences(Session& session, const FileReport& report) {
  if (report.split_sentences == 0) return;
  session.console().notice(fmt::format("Parsed {} longer than --max-length in pieces.",
                                       plural(report.split_sentences, "sentence")));
}

}  // namespace sheaf::cli
