#include "formats/link_grammar/dictionary.h"

#include <algorithm>
#include <cmath>
#include <set>
#include <unordered_map>

#include "base/keys.h"
#include "base/mi.h"
#include "base/say.h"
#include "formats/writing/class_sections.h"

namespace sheaf::formats {
namespace {

constexpr std::size_t kWordsToName = 5;

// Rare sections let a grammar accept any order of words, and a longer text has more that come
// twice.
double default_min_count(const Info& info) {
  return std::max(2.0, std::round(3e-6 * info.section_total));
}

// One name for each ordered pair of classes: TA, TB, ... TZ, TAA.
class LinkNames {
 public:
  const std::string& between(WordId left, WordId right) {
    std::string& name = names_[make_key(left, right)];
    if (!name.empty()) return name;
    for (std::size_t n = names_.size(); n != 0; n = (n - 1) / 26) name += char('A' + (n - 1) % 26);
    name += 'T';
    std::ranges::reverse(name);
    return name;
  }

 private:
  std::unordered_map<std::uint64_t, std::string> names_;
};

// On each side the nearest connector comes first.
std::string spell(WordId head, const Disjunct& disjunct, LinkNames& names) {
  std::string text;
  const auto append = [&](const std::string& link, char side) {
    text.append(text.empty() ? "" : " & ").append(link) += side;
  };
  for (auto c = disjunct.connectors.rbegin(); c != disjunct.connectors.rend(); ++c) {
    if (c->side == Side::left) append(names.between(c->word, head), '-');
  }
  for (const auto& [word, side] : disjunct.connectors) {
    if (side == Side::right) append(names.between(head, word), '+');
  }
  return text;
}

// An entry for each head, as yet without words. A rule costs minus the MI of head and disjunct.
std::vector<Entry> entries_of(const ClassSections& mapped, double min_count, Selection& selection) {
  std::vector<double> head_totals(selection.words().size());
  std::vector<double> disjunct_totals(mapped.disjunct_count());
  double total = 0;
  for (const auto& [head, disjunct, count] : mapped.sections()) {
    head_totals[index_of(head)] += count;
    disjunct_totals[index_of(disjunct)] += count;
    total += count;
  }
  std::vector<Entry> entries;
  LinkNames names;
  std::uint64_t rare = 0;
  for (const auto& [head, disjunct, count] : mapped.sections()) {
    if (count < min_count) {
      ++rare;
      continue;
    }
    const double mi =
        mi_of(count, head_totals[index_of(head)], disjunct_totals[index_of(disjunct)], total);
    if (entries.empty() || entries.back().id != head) entries.push_back({head});
    entries.back().rules.push_back({spell(head, mapped.disjunct(disjunct), names), 0 - mi});
  }
  selection.skip("sections under the minimum count", rare);
  return entries;
}

// Link Grammar gives these names a meaning of its own.
bool is_reserved(std::string_view word) {
  constexpr std::array<std::string_view, 5> kNames = {"LEFT-WALL", "RIGHT-WALL", "UNKNOWN-WORD",
                                                      "EMPTY-WORD", "UNLIMITED-CONNECTORS"};
  return std::ranges::find(kNames, word) != kNames.end() || word.starts_with("LENGTH-LIMIT-") ||
         (word.size() > 2 && word.starts_with('<') && word.ends_with('>'));
}

// A word stands in the entry of its class, or in its own, and in that of each of its senses.
void add_words(Selection& selection, std::span<const WordId> classes,
               bool (*can_write)(std::string_view), std::vector<Entry>& entries) {
  std::uint64_t without_rules = 0;
  std::uint64_t unwritable = 0;
  std::string examples;
  std::multimap<WordId, WordId> senses;
  for (const Membership& membership : selection.view().memberships()) {
    if (membership.sense) senses.emplace(membership.word, classes[index_of(membership.word_class)]);
  }
  for (std::uint32_t i = 0; i < classes.size(); ++i) {
    const Word& word = selection.words()[i];
    if (word.is_class) continue;
    std::set<Entry*> homes;
    const auto add_home = [&](WordId head) {
      const auto entry = std::ranges::lower_bound(entries, head, {}, &Entry::id);
      if (entry != entries.end() && entry->id == head) homes.insert(&*entry);
    };
    add_home(classes[i]);
    for (auto [sense, end] = senses.equal_range(WordId{i}); sense != end; ++sense) {
      add_home(sense->second);
    }
    if (homes.empty()) {
      ++without_rules;
    } else if (is_reserved(word.text) || !can_write(word.text)) {
      if (++unwritable <= kWordsToName) examples += ' ' + excerpt(word.text);
    } else {
      const std::string_view text = word.text == kWall ? "LEFT-WALL" : std::string_view(word.text);
      unsigned sense = 0;
      for (Entry* entry : homes) entry->words.push_back({text, ++sense});
      ++selection.report().words;
    }
  }
  selection.skip("words without a disjunct", without_rules);
  selection.skip("words that the dictionary cannot hold", unwritable);
  if (unwritable != 0) {
    selection.notice("left out words that Link Grammar would misread:" + examples +
                     (unwritable > kWordsToName ? " and others" : ""));
  }
}

}  // namespace

std::vector<Entry> learn_dictionary(Selection& selection,
                                    bool (*can_write)(std::string_view word)) {
  const double min_count =
      selection.options().min_count.value_or(default_min_count(selection.info()));
  const std::vector<WordId> classes = standing_classes(selection);
  const ClassSections mapped(selection, classes);
  if (mapped.sections().empty()) {
    fail(ErrorCode::not_ready,
         "a dictionary needs sections with connectors, and the store has none; run {} or {} first",
         say::call("count_sections_in_files"), say::call("learn"));
  }

  std::vector<Entry> entries = entries_of(mapped, min_count, selection);
  add_words(selection, classes, can_write, entries);
  selection.skip("classes without a word",
                 std::erase_if(entries, [](const Entry& entry) { return entry.words.empty(); }));
  if (entries.empty()) {
    fail(ErrorCode::not_ready, "no word has a section with a count of {}; lower {}", min_count,
         say::option("min_count"));
  }
  if (!selection.options().min_count) {
    selection.notice(fmt::format("keeping the sections with a count of {} or more; {} sets another",
                                 min_count, say::option("min_count")));
  }

  selection.report().sections = 0;
  for (const Entry& entry : entries) selection.report().sections += entry.rules.size();
  return entries;
}

}  // namespace sheaf::formats
