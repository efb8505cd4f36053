#include "tests/senses/model.h"

#include <algorithm>
#include <cmath>

#include "engine/stages/senses/choose_group.h"

namespace sheaf::test {
namespace {

using Phrase = SenseModel::Phrase;
using Row = SenseModel::Row;

constexpr int kHead = 2;
constexpr int kHash = 3;

// Gives each word of a section, with the column that it leaves.
void for_each_blank(const Phrase& section,
                    const std::function<void(WordId, const Phrase&)>& visit) {
  for (std::size_t i = 0; i < section.size() && section[i].second != kHash; ++i) {
    Phrase column = section;
    column[i].first = index_of(kNoWord);
    visit(WordId(section[i].first), column);
  }
}

double dot_of(const Row& a, const Row& b) {
  double sum = 0;
  for (const auto& [column, count] : a) sum += b.contains(column) ? count * b.at(column) : 0;
  return sum;
}

}  // namespace

SenseModel::SenseModel(const View& store) : words_(store.words()) {
  store.scan_sections([&](std::span<const Section> batch) {
    std::vector<DisjunctId> ids;
    for (const Section& section : batch) ids.push_back(section.disjunct);
    const std::vector<Disjunct> disjuncts = store.disjuncts(ids);
    for (std::size_t i = 0; i < batch.size(); ++i) {
      Phrase phrase{{index_of(batch[i].word), kHead}};
      if (disjuncts[i].connectors.empty()) phrase.emplace_back(disjuncts[i].hash, kHash);
      for (const auto [word, side] : disjuncts[i].connectors) {
        phrase.emplace_back(index_of(word), int(side));
      }
      sections[phrase] = batch[i].count;
    }
  });
  for (const Membership& held : store.memberships()) {
    if (held.sense) senses[{held.word, held.word_class}] = held.weight;
  }
}

std::map<WordId, Row> SenseModel::rows() const {
  std::map<WordId, Row> rows;
  for (const auto& section : sections) {
    for_each_blank(section.first,
                   [&](WordId word, const Phrase& column) { rows[word][column] = section.second; });
  }
  return rows;
}

bool SenseModel::vote(const std::vector<WordId>& members) {
  std::string name;
  for (const WordId member : members) name += " " + words_[index_of(member)].text;
  name.erase(0, 1);
  const auto is_named = [&](const Word& word) { return word.is_class && word.text == name; };
  const auto merged = WordId(std::ranges::find_if(words_, is_named) - words_.begin());
  const auto is_member = [&](WordId word) { return std::ranges::count(members, word) > 0; };

  std::map<Phrase, int> votes;
  for (const auto& [word, row] : rows()) {
    for (const auto& entry : row) votes[entry.first] += is_member(word) ? 1 : 0;
  }
  const double quorum = members.size() == 2 ? 2 : std::nearbyint(7.0 * members.size() / 10);

  std::map<Phrase, double> after;
  std::map<WordId, double> moved;
  for (const auto& entry : sections) {
    Phrase section = entry.first;
    bool moves = entry.second <= 4;
    for_each_blank(section, [&](WordId word, const Phrase& column) {
      moves |= is_member(word) && (votes[column] >= quorum || words_[index_of(word)].is_class);
    });
    for (const auto& [word, side] : section) moves |= side < kHead && WordId(word) == merged;
    for (auto& [word, side] : section) {
      if (!moves || side == kHash || !is_member(WordId(word))) continue;
      moved[WordId(word)] += entry.second;
      word = index_of(merged);
    }
    after[section] += entry.second;
  }
  if (moved.empty()) return false;
  sections = after;
  if (index_of(merged) == words_.size()) words_.push_back({.text = name, .is_class = true});

  for (const auto& [member, count] : moved) {
    double within = 0;
    for (const auto& [key, weight] : senses) within += key.second == member ? weight : 0;
    if (within == 0) senses[{member, merged}] += count;
    for (const auto& [key, weight] : std::map(senses)) {
      if (key.second != member) continue;
      senses[{key.first, merged}] += weight / within * count;
      senses.erase(key);
    }
  }
  return true;
}

bool SenseModel::choose_and_merge(std::size_t round) {
  const std::map<WordId, Row> all = rows();
  Row column_sums;
  std::vector<std::pair<double, WordId>> largest;
  for (const auto& [word, row] : all) {
    largest.emplace_back(0, word);
    for (const auto& [column, count] : row) {
      column_sums[column] += count;
      largest.back().first -= count;
    }
  }
  std::ranges::sort(largest);
  largest.resize(std::min(largest.size(), 200 + 2 * round));
  const auto row_at = [&](std::size_t place) -> const Row& {
    return all.at(largest[place].second);
  };

  const double total = dot_of(column_sums, column_sums);
  RowMi mi;
  for (std::size_t a = 0; a < largest.size(); ++a) {
    mi.shares.push_back(dot_of(row_at(a), column_sums) / total);
  }
  for (std::size_t a = 0; a < largest.size(); ++a) {
    for (std::size_t b = 0; b < largest.size(); ++b) {
      mi.mi.push_back(
          std::log2(dot_of(row_at(a), row_at(b)) / total / (mi.shares[a] * mi.shares[b])));
    }
  }
  const Group group = choose_group(mi);
  if (group.empty()) return false;

  std::map<Phrase, std::uint32_t> holders;
  for (std::size_t i = 0; i < group.size(); ++i) {
    for (const auto& [column, count] : row_at(group[i])) holders[column] |= count > 4 ? 1 << i : 0;
  }
  std::vector<std::uint32_t> columns(1 << group.size());
  for (const auto& entry : holders) ++columns[entry.second];
  std::vector<WordId> members;
  for (const std::uint32_t place : prune_group(group, columns)) {
    members.push_back(largest[place].second);
  }
  return vote(members) || vote({largest[group[0]].second, largest[group[1]].second});
}

}  // namespace sheaf::test
