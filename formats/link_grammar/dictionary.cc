#include "formats/link_grammar/dictionary.h"

#include <algorithm>
#include <cmath>
#include <unordered_map>

namespace sheaf::formats {
namespace {

constexpr std::size_t kWordsToName = 5;

// The class that stands for each word and class: its strongest, or else itself.
std::vector<WordId> strongest_classes(const Selection& selection) {
  const std::size_t size = selection.words().size();
  std::vector<WordId> strongest(size);
  for (std::uint32_t i = 0; i < size; ++i) strongest[i] = WordId{i};
  std::vector<double> weights(size, -HUGE_VAL);
  // Memberships come in the order of their classes, so a tie goes to the lower id.
  for (const Membership& membership : selection.view().memberships()) {
    const std::uint32_t word = index_of(membership.word);
    if (membership.weight <= weights[word]) continue;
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

// The sections with every word mapped to its class, and those that then agree added up.
struct ClassSections {
  struct Count {
    std::uint32_t head;
    std::uint32_t disjunct;
    double count;
  };

  // Each connector is its class, times two, plus its side.
  std::unordered_map<std::u32string, std::uint32_t> disjunct_ids;
  std::vector<const std::u32string*> disjuncts;
  std::vector<Count> counts;  // By head, then disjunct.
  std::vector<double> head_totals;
  std::vector<double> disjunct_totals;
  double total = 0;

  void add(WordId head, const std::u32string& connectors, double count) {
    const auto [entry, is_new] = disjunct_ids.try_emplace(connectors, disjuncts.size());
    if (is_new) {
      disjuncts.push_back(&entry->first);
      disjunct_totals.push_back(0);
    }
    counts.push_back({index_of(head), entry->second, count});
    head_totals[index_of(head)] += count;
    disjunct_totals[entry->second] += count;
    total += count;
  }

  void add_up_repeats() {
    const auto key = [](const Count& c) { return std::pair(c.head, c.disjunct); };
    std::ranges::stable_sort(counts, {}, key);
    std::size_t kept = 0;
    for (const Count& next : counts) {
      if (kept != 0 && key(counts[kept - 1]) == key(next)) {
        counts[kept - 1].count += next.count;
      } else {
        counts[kept++] = next;
      }
    }
    counts.resize(kept);
  }

  double mi(const Count& c) const {
    return std::log2(c.count / head_totals[c.head] * total / disjunct_totals[c.disjunct]);
  }
};

ClassSections map_sections(Selection& selection, std::span<const WordId> classes) {
  ClassSections mapped;
  mapped.head_totals.resize(classes.size());
  std::u32string connectors;
  selection.for_each_section_with_connectors([&](const Section& section, const Disjunct& disjunct) {
    connectors.clear();
    for (const Connector& connector : disjunct.connectors) {
      connectors += char32_t(index_of(classes[index_of(connector.word)]) * 2 +
                             (connector.side == Side::right ? 1 : 0));
    }
    mapped.add(classes[index_of(section.word)], connectors, section.count);
  });
  mapped.add_up_repeats();
  return mapped;
}

// One name for each ordered pair of classes: TA, TB, ... TZ, TAA.
class LinkNames {
 public:
  const std::string& between(std::uint32_t left, std::uint32_t right) {
    std::string& name = names_[std::uint64_t{left} << 32 | right];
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
std::string spell(std::uint32_t head, const std::u32string& connectors, LinkNames& names) {
  std::string text;
  const auto append = [&](const std::string& link, char side) {
    text.append(text.empty() ? "" : " & ").append(link) += side;
  };
  for (auto c = connectors.rbegin(); c != connectors.rend(); ++c) {
    if (*c % 2 == 0) append(names.between(*c / 2, head), '-');
  }
  for (const char32_t c : connectors) {
    if (c % 2 == 1) append(names.between(head, c / 2), '+');
  }
  return text;
}

// Link Grammar gives these names a meaning of its own.
bool is_reserved(std::string_view word) {
  constexpr std::array<std::string_view, 5> kNames = {"LEFT-WALL", "RIGHT-WALL", "UNKNOWN-WORD",
                                                      "EMPTY-WORD", "UNLIMITED-CONNECTORS"};
  return std::ranges::find(kNames, word) != kNames.end() || word.starts_with("LENGTH-LIMIT-") ||
         (word.size() > 2 && word.starts_with('<') && word.ends_with('>'));
}

void add_words(Selection& selection, std::span<const WordId> classes,
               bool (*can_write)(std::string_view), std::vector<Entry>& entries) {
  std::uint64_t without_rules = 0;
  std::uint64_t unwritable = 0;
  std::string examples;
  for (std::size_t i = 0; i < classes.size(); ++i) {
    const Word& word = selection.words()[i];
    if (word.is_class) continue;
    const auto entry = std::ranges::lower_bound(entries, classes[i], {}, &Entry::id);
    if (entry == entries.end() || entry->id != classes[i]) {
      ++without_rules;
    } else if (is_reserved(word.text) || !can_write(word.text)) {
      if (++unwritable <= kWordsToName) examples += ' ' + excerpt(word.text);
    } else {
      entry->words.push_back(word.text == kWall ? "LEFT-WALL" : std::string_view(word.text));
    }
  }
  selection.skip("words without a disjunct", without_rules);
  selection.skip("words that the dictionary cannot hold", unwritable);
  if (unwritable != 0 && selection.observer().notice) {
    selection.observer().notice("left out words that Link Grammar would misread:" + examples +
                                (unwritable > kWordsToName ? " and others" : ""));
  }
}

}  // namespace

std::vector<Entry> learn_dictionary(Selection& selection,
                                    bool (*can_write)(std::string_view word)) {
  const double min_count = selection.take_min_count();
  const std::vector<WordId> classes = strongest_classes(selection);
  const ClassSections mapped = map_sections(selection, classes);
  if (mapped.counts.empty()) {
    fail(ErrorCode::not_ready,
         "a dictionary needs sections with connectors, and the store has "
         "none; run `sheaf sections` or `sheaf learn` first");
  }

  std::vector<Entry> entries;
  LinkNames names;
  std::uint64_t rare = 0;
  for (const ClassSections::Count& section : mapped.counts) {
    if (section.count < min_count) {
      ++rare;
      continue;
    }
    const WordId head{section.head};
    if (entries.empty() || entries.back().id != head) entries.push_back({head});
    entries.back().rules.push_back(
        {spell(section.head, *mapped.disjuncts[section.disjunct], names), 0 - mapped.mi(section)});
  }
  add_words(selection, classes, can_write, entries);
  selection.skip("sections under the minimum count", rare);
  selection.skip("classes without a word",
                 std::erase_if(entries, [](const Entry& entry) { return entry.words.empty(); }));
  if (entries.empty()) {
    fail(ErrorCode::not_ready, "no word has a section with a count of {}; lower --min-count",
         min_count);
  }

  Report& report = selection.report();
  report.sections = 0;
  for (const Entry& entry : entries) {
    report.words += entry.words.size();
    report.sections += entry.rules.size();
  }
  return entries;
}

}  // namespace sheaf::formats
