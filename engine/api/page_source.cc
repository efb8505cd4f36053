#include "engine/api/page_source.h"

#include <algorithm>
#include <cmath>

#include "engine/state/mirror.h"
#include "storage/codec/list_entries.h"

namespace sheaf::detail {
namespace {

using storage::Batch;
using storage::Table;

constexpr std::size_t kScanRecords = 1 << 16;
constexpr std::size_t kPassesForAnIndex = 16;  // Of words: an index costs about so many.
constexpr std::size_t kBlockDisjuncts = 4096;
constexpr std::size_t kMostBlocks = 4096;  // About 250 MB.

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
  return records_of<Pair>({keys, found, generation_->get_mi({keys, found})});
}

void PageSource::scan_rows(Table table, KeyRange range, const RowVisitor& visit) {
  if (table == Table::pairs) {
    generation_->scan_pairs(range, kScanRecords, [&](const auto& all) {
      visit({all.keys, all.counts, all.mi});
    });
  } else {
    generation_->scan(table, range, kScanRecords, [&](const Batch& all) {
      visit({all.keys, all.values});
    });
  }
}

void PageSource::scan_pairs_for_ranking(WordId word, const Visitor<Pair>& visit) {
  // An up-to-date store needs no sums.
  const storage::Marginals* sums = nullptr;
  const auto refresh = [&](const storage::PairBatch& batch) {
    std::vector<Pair> pairs = records_of<Pair>({batch.keys, batch.counts, batch.mi});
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
  const PackedDisjuncts wanted = pack(disjuncts);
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

std::vector<Membership> PageSource::memberships() { return load_memberships(*generation_); }

std::vector<Input> PageSource::inputs() {
  return Ledger(generation_->inputs(), summary().job).inputs();
}

std::vector<WordId> PageSource::substitution_map() { return load_substitution_map(*generation_); }

}  // namespace sheaf::detail
