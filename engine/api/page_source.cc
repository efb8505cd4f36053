#include "engine/api/page_source.h"

#include <algorithm>
#include <cmath>

#include "engine/state/ledger.h"
#include "storage/codec/list_entries.h"

namespace sheaf::detail {
namespace {

using storage::Batch;
using storage::Table;

constexpr std::size_t kScanRecords = 1 << 16;
constexpr std::size_t kPassesForAnIndex = 16;  // Of words: an index costs about so many.
constexpr std::size_t kBlockDisjuncts = 4096;
constexpr std::size_t kMostBlocks = 4096;  // About 250 MB.

WordId left_of(Key key) { return WordId{high_of(key)}; }
WordId right_of(Key key) { return WordId{low_of(key)}; }

std::vector<Pair> pairs_in(const storage::PairBatch& batch) {
  std::vector<Pair> pairs(batch.keys.size());
  for (std::size_t i = 0; i < pairs.size(); ++i) {
    pairs[i] = {left_of(batch.keys[i]), right_of(batch.keys[i]), batch.counts[i], batch.mi[i]};
  }
  return pairs;
}

}  // namespace

const Vocabulary* PageSource::vocabulary() {
  const std::lock_guard lock(mutex_);
  if (passes_over_words_++ < kPassesForAnIndex) return nullptr;
  if (!vocabulary_) vocabulary_.emplace(generation_->words());
  return &*vocabulary_;
}

std::vector<double> PageSource::counts(Table table, std::span<const Key> keys) const {
  std::vector<double> values = generation_->get(table, keys);
  std::ranges::replace_if(
      values, [](double value) { return std::isnan(value); }, 0);
  return values;
}

std::vector<Word> PageSource::words(std::span<const WordId> ids) {
  std::vector<Key> keys(ids.size());
  std::ranges::transform(ids, keys.begin(), [](WordId id) { return index_of(id); });
  const std::vector<double> occurrences = counts(Table::word_counts, keys);
  const std::vector<double> left_sums = counts(Table::left_sums, keys);
  const std::vector<double> right_sums = counts(Table::right_sums, keys);
  const Vocabulary* loaded = vocabulary();
  std::vector<storage::WordEntry> read;
  if (loaded == nullptr) read = generation_->words(ids);
  std::vector<Word> words(ids.size());
  for (std::size_t i = 0; i < ids.size(); ++i) {
    const storage::WordEntry& entry = loaded != nullptr ? (*loaded)[ids[i]] : read[i];
    words[i] = {entry.text, entry.is_class, occurrences[i], left_sums[i], right_sums[i]};
  }
  return words;
}

WordId PageSource::find_word(std::string_view text, bool is_class) {
  if (const Vocabulary* loaded = vocabulary()) return loaded->find(text, is_class);
  return generation_->find_word({std::string(text), is_class});
}

std::vector<Pair> PageSource::get_pairs(std::span<const Key> keys) {
  const std::vector<double> found = counts(Table::pairs, keys);
  const std::vector<double> mi = generation_->get_mi({keys, found});
  std::vector<Pair> pairs(keys.size());
  for (std::size_t i = 0; i < keys.size(); ++i) {
    pairs[i] = {left_of(keys[i]), right_of(keys[i]), found[i], mi[i]};
  }
  return pairs;
}

void PageSource::scan_pairs(KeyRange range,
                            const std::function<void(std::span<const Pair>)>& visit) {
  generation_->scan_pairs(range, kScanRecords,
                          [&](const storage::PairBatch& batch) { visit(pairs_in(batch)); });
}

void PageSource::scan_adjacent_pairs(KeyRange range,
                                     const std::function<void(std::span<const Pair>)>& visit) {
  std::vector<Pair> pairs;
  generation_->scan(Table::adjacent_pairs, range, kScanRecords, [&](const Batch& batch) {
    pairs.resize(batch.keys.size());
    for (std::size_t i = 0; i < pairs.size(); ++i) {
      pairs[i] = {left_of(batch.keys[i]), right_of(batch.keys[i]), batch.values[i]};
    }
    visit(pairs);
  });
}

void PageSource::scan_pairs_for_ranking(WordId word,
                                        const std::function<void(std::span<const Pair>)>& visit) {
  // An up-to-date store needs no sums.
  const storage::Marginals* sums = nullptr;
  const auto refresh = [&](const storage::PairBatch& batch) {
    std::vector<Pair> pairs = pairs_in(batch);
    for (std::size_t i = 0; i < pairs.size(); ++i) {
      if (batch.dirty[i] == 0 && !std::isnan(batch.mi[i])) continue;
      if (sums == nullptr) sums = &generation_->marginals();
      pairs[i].mi = sums->mi(batch.keys[i], batch.counts[i]);
    }
    visit(pairs);
  };
  if (word == kNoWord) {
    generation_->scan_pairs({}, kScanRecords, refresh);
  } else {
    generation_->scan_pairs_of(word, refresh);
  }
}

const PackedDisjuncts& PageSource::disjunct_block(std::size_t block) {
  if (const auto kept = disjunct_blocks_.find(block); kept != disjunct_blocks_.end()) {
    return kept->second;
  }
  if (disjunct_blocks_.size() == kMostBlocks) disjunct_blocks_.erase(disjunct_blocks_.begin());
  PackedDisjuncts loaded = generation_->disjuncts(block * kBlockDisjuncts, kBlockDisjuncts);
  return disjunct_blocks_[block] = std::move(loaded);
}

// In the order of the ids, so that a call loads no block twice.
std::vector<Disjunct> PageSource::disjuncts(std::span<const DisjunctId> ids) {
  std::vector<std::pair<DisjunctId, std::size_t>> asked(ids.size());
  for (std::size_t i = 0; i < ids.size(); ++i) asked[i] = {ids[i], i};
  std::ranges::sort(asked);
  std::vector<Disjunct> disjuncts(ids.size());
  const std::lock_guard lock(mutex_);
  for (const auto& [wanted, place] : asked) {
    const std::size_t id = index_of(wanted);
    disjuncts[place] = disjunct_block(id / kBlockDisjuncts).unpack(id % kBlockDisjuncts);
  }
  return disjuncts;
}

std::vector<DisjunctId> PageSource::find_disjuncts(std::span<const Disjunct> disjuncts) {
  PackedDisjuncts wanted;
  for (const Disjunct& disjunct : disjuncts) wanted.push_back(disjunct);
  std::unordered_map<std::string_view, DisjunctId> id_of;
  for (std::size_t i = 0; i < wanted.size(); ++i) id_of[storage::entry_of(wanted[i])] = kNoDisjunct;

  for (std::size_t first = 0; first < disjunct_count(); first += kScanRecords) {
    const PackedDisjuncts stored = generation_->disjuncts(first, kScanRecords);
    for (std::size_t i = 0; i < stored.size(); ++i) {
      const auto found = id_of.find(storage::entry_of(stored[i]));
      if (found != id_of.end()) found->second = static_cast<DisjunctId>(first + i);
    }
  }
  std::vector<DisjunctId> ids(wanted.size());
  for (std::size_t i = 0; i < ids.size(); ++i) ids[i] = id_of[storage::entry_of(wanted[i])];
  return ids;
}

std::vector<double> PageSource::get_sections(std::span<const Key> keys) {
  return counts(Table::sections, keys);
}

void PageSource::scan_sections(KeyRange range,
                               const std::function<void(std::span<const Section>)>& visit) {
  std::vector<Section> sections;
  generation_->scan(Table::sections, range, kScanRecords, [&](const Batch& batch) {
    sections.resize(batch.keys.size());
    for (std::size_t i = 0; i < sections.size(); ++i) {
      sections[i] = {left_of(batch.keys[i]), DisjunctId{low_of(batch.keys[i])}, batch.values[i]};
    }
    visit(sections);
  });
}

std::vector<Membership> PageSource::memberships() {
  std::vector<Membership> memberships;
  generation_->scan(Table::memberships, {}, kScanRecords, [&](const Batch& batch) {
    for (std::size_t i = 0; i < batch.keys.size(); ++i) {
      memberships.push_back(storage::stored_membership(batch.keys[i], batch.values[i]));
    }
  });
  return memberships;
}

std::vector<Input> PageSource::inputs() {
  return Ledger(generation_->inputs(), summary().job).inputs();
}

std::vector<WordId> PageSource::substitution_map() {
  std::vector<WordId> map(vocabulary_size());
  for (std::uint32_t id = 0; id < map.size(); ++id) map[id] = WordId{id};
  generation_->scan(Table::substitutions, {}, kScanRecords, [&](const Batch& batch) {
    for (const Key key : batch.keys) map.at(high_of(key)) = right_of(key);
  });
  return map;
}

}  // namespace sheaf::detail
