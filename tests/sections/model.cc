#include "tests/sections/model.h"

#include <set>

namespace sheaf::test {
namespace {

using Table = std::map<Key, double>;

::testing::AssertionResult differ(const char* what) {
  return ::testing::AssertionFailure() << "the " << what << " differ from the model's";
}

WordId through(const std::map<WordId, WordId>& map, WordId word) {
  const auto found = map.find(word);
  return found == map.end() ? word : found->second;
}

// Has more bits than the tests' counts need, so that it is rounded only once.
class ExactSum {
 public:
  void add(double count) { fixed_ += static_cast<__int128_t>(count * 0x1p64); }
  operator double() const { return static_cast<double>(fixed_) * 0x1p-64; }

 private:
  __int128_t fixed_ = 0;
};

struct Moved {
  Key key;
  bool changed;
  bool eliminated = false;
};

SubstitutionCounts move_rows(Table& table, const std::function<Moved(Key)>& move,
                             double& eliminated_count) {
  SubstitutionCounts counts;
  std::map<Key, ExactSum> sums;
  ExactSum eliminated;
  for (const auto& [key, count] : table) {
    const Moved moved = move(key);
    if (moved.eliminated) {
      ++counts.eliminated;
      eliminated.add(count);
      continue;
    }
    counts.changed += moved.changed;
    counts.merged += sums.contains(moved.key);
    sums[moved.key].add(count);
  }
  table = Table(sums.begin(), sums.end());
  eliminated_count += eliminated;
  return counts;
}

}  // namespace

void Parsed::add(const std::vector<WordId>& sentence, const std::vector<Link>& its_links) {
  tokens.insert(tokens.end(), sentence.begin(), sentence.end());
  lengths.push_back(sentence.size());
  links.insert(links.end(), its_links.begin(), its_links.end());
  counts.push_back(its_links.size());
}

DisjunctId Model::intern(const Disjunct& disjunct) {
  std::vector<std::uint64_t> name{disjunct.hash};
  for (const Connector& c : disjunct.connectors) {
    name.push_back(make_key(index_of(c.word), c.side == Side::right));
  }
  const auto [at, added] = ids_.emplace(name, DisjunctId(disjuncts.size()));
  if (added) disjuncts.push_back(disjunct);
  return at->second;
}

std::vector<DisjunctId> Model::intern(std::span<const Disjunct> wanted) {
  std::vector<DisjunctId> ids;
  for (const Disjunct& disjunct : wanted) ids.push_back(intern(disjunct));
  return ids;
}

void Model::add_pairs(std::span<const Pair> added, bool unordered) {
  for (const Pair& pair : added) pairs[pair_key(pair.left, pair.right, unordered)] += pair.count;
}

void Model::add_sections(std::span<const Section> added) {
  for (const Section& row : added) sections[make_key(row.word, row.disjunct)] += row.count;
}

void Model::count(Sentences sentences, Links links, bool map_words) {
  const WordId* tokens = sentences.tokens.data();
  const Link* link = links.links.data();
  for (std::size_t s = 0; s < sentences.lengths.size(); tokens += sentences.lengths[s++]) {
    const auto word_at = [&](std::uint32_t i) { return map_words ? mapped(tokens[i]) : tokens[i]; };
    std::map<std::uint32_t, std::set<std::uint32_t>> partners;
    for (const Link* end = link + links.counts[s]; link != end; ++link) {
      partners[link->left].insert(link->right);
      partners[link->right].insert(link->left);
    }
    for (const auto& [i, others] : partners) {
      Disjunct disjunct;
      for (const std::uint32_t j : others) {
        disjunct.connectors.push_back({word_at(j), j < i ? Side::left : Side::right});
      }
      ++sections[make_key(word_at(i), intern(disjunct))];
    }
  }
}

SubstitutionReport Model::substitute(std::span<const Membership> memberships, bool unordered) {
  std::map<WordId, std::set<std::pair<double, WordId>>> ranked;
  for (const Membership& m : memberships) ranked[m.word].emplace(-m.weight, m.word_class);
  std::map<WordId, WordId> step;
  for (const auto& [word, classes] : ranked) {
    if (classes.begin()->second != word) step[word] = classes.begin()->second;
  }
  const auto replaced = [&](std::uint32_t id) { return through(step, WordId{id}); };

  const std::vector<Disjunct> before = disjuncts;
  std::vector<Disjunct> after = std::exchange(disjuncts, {});
  for (Disjunct& disjunct : after) {
    for (Connector& c : disjunct.connectors) c.word = through(step, c.word);
  }
  ids_.clear();
  const auto new_ids = intern(after);

  const auto move_pair = [&](Key key) {
    const Key to = pair_key(replaced(high_of(key)), replaced(low_of(key)), unordered);
    return Moved{to, to != key, unordered && high_of(to) == low_of(to)};
  };
  const auto move_section = [&](Key key) {
    const WordId head = replaced(high_of(key));
    return Moved{make_key(head, new_ids[low_of(key)]),
                 index_of(head) != high_of(key) || before[low_of(key)] != after[low_of(key)]};
  };
  const auto move_word = [&](Key key) { return Moved{index_of(replaced(key)), true}; };
  SubstitutionReport report{.words = step.size()};
  report.pairs = move_rows(pairs, move_pair, report.eliminated_count);
  report.sections = move_rows(sections, move_section, report.eliminated_count);
  move_rows(word_counts, move_word, report.eliminated_count);

  for (auto& [word, now] : map_) now = through(step, now);
  map_.insert(step.begin(), step.end());
  return report;
}

void Model::clear_sections() {
  sections.clear();
  disjuncts.clear();
  ids_.clear();
}

WordId Model::mapped(WordId word) const { return through(map_, word); }

::testing::AssertionResult Model::matches(const View& view) const {
  Table held;
  view.scan_pairs([&](std::span<const Pair> rows) {
    for (const Pair& row : rows) held[make_key(row.left, row.right)] += row.count;
  });
  if (held != pairs) return differ("pairs");

  held.clear();
  const auto words = view.words();
  const auto map = view.substitution_map();
  for (std::uint32_t id = 0; id < words.size(); ++id) {
    if (words[id].count > 0) held[id] = words[id].count;
    if (map[id] != mapped(WordId{id})) return differ("substitution maps");
  }
  return held == word_counts ? matches_sections(view) : differ("word counts");
}

::testing::AssertionResult Model::matches_sections(const View& view) const {
  Table held;
  view.scan_sections([&](std::span<const Section> rows) {
    for (const Section& row : rows) held[make_key(row.word, row.disjunct)] += row.count;
  });
  if (held != sections) return differ("sections");

  const Info info = view.info();
  ExactSum total;
  for (const auto& [key, count] : sections) total.add(count);
  if (info.sections != sections.size() || info.section_total != total) return differ("totals");

  std::vector<DisjunctId> ids;
  while (ids.size() < info.disjuncts) ids.push_back(DisjunctId(ids.size()));
  return view.disjuncts(ids) == disjuncts ? ::testing::AssertionSuccess() : differ("disjuncts");
}

}  // namespace sheaf::test
