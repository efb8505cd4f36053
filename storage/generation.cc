// A generation's tables and lists. generation_pairs.cc joins pairs with their MI.

#include "storage/generation.h"

#include "base/pieces.h"
#include "storage/codec/list_entries.h"
#include "storage/runs/look_up.h"
#include "storage/runs/sweep.h"

namespace sheaf::storage {

Generation::Generation(std::shared_ptr<const PageReader> pages, CommitRecord record,
                       std::optional<std::string> learner_state)
    : pages_(std::move(pages)), record_(std::move(record)), summary_(record_.summary) {
  if (learner_state) {
    summary_.learner_state = std::move(*learner_state);
  } else {
    visit_entries(*pages_, record_.collections[kStateCollection], {},
                  [&](std::string_view entry) { summary_.learner_state = entry; });
  }
}

void Generation::scan(Table table, KeyRange range, std::size_t most,
                      const std::function<void(const Batch&)>& visit) const {
  if (table == Table::mi && (has_basis() || corrects_mi())) {
    return scan_pairs(range, most, [&](const PairBatch& pairs) {
      Records with_mi;
      with_mi.append({pairs.keys, pairs.mi});
      drop_tombstones(with_mi);
      if (with_mi.size() > 0) visit(with_mi.batch());
    });
  }
  for (Sweep sweep(*pages_, std::array{runs(table)}, range, most); sweep.next();) {
    const Batch& wave = sweep.wave(0);
    in_batches(wave.keys.size(), most,
               [&](std::size_t first, std::size_t count) { visit(slice(wave, first, count)); });
  }
}

std::vector<double> Generation::get(Table table, std::span<const Key> keys) const {
  if (table == Table::mi && (has_basis() || corrects_mi())) {
    return get_mi({keys, get(Table::pairs, keys)});
  }
  return look_up(*pages_, runs(table), keys);
}

std::vector<WordEntry> Generation::words() const {
  std::vector<WordEntry> words;
  words.reserve(list_size(runs(List::words)));
  visit_entries(*pages_, runs(List::words), {},
                [&](std::string_view entry) { words.push_back(word_of(entry)); });
  return words;
}

std::vector<WordEntry> Generation::words(std::span<const WordId> ids) const {
  if (ids.empty()) return {};
  std::vector<std::pair<Key, std::size_t>> wanted(ids.size());
  for (std::size_t i = 0; i < ids.size(); ++i) wanted[i] = {index_of(ids[i]), i};
  if (!std::ranges::is_sorted(wanted)) std::ranges::sort(wanted);
  std::vector<WordEntry> words(ids.size());
  auto next = wanted.begin();
  Key id = next->first;
  visit_entries(*pages_, runs(List::words), {id, wanted.back().first + 1},
                [&](std::string_view entry) {
                  for (; next != wanted.end() && next->first == id; ++next)
                    words[next->second] = word_of(entry);
                  ++id;
                });
  return words;
}

WordId Generation::find_word(const WordEntry& word) const {
  const std::string wanted = entry_of(word);
  WordId found = kNoWord;
  std::uint32_t id = 0;
  visit_entries(*pages_, runs(List::words), {}, [&](std::string_view entry) {
    if (entry == wanted) found = WordId{id};
    ++id;
  });
  return found;
}

PackedDisjuncts Generation::disjuncts(std::size_t first, std::size_t count) const {
  // Growing would copy them and touch fresh memory, which takes longer than decoding.
  constexpr std::size_t kAmpleCells = 4;  // For a disjunct of a parse.
  const std::size_t most = std::min<std::size_t>(count, list_size(runs(List::disjuncts)));
  PackedDisjuncts disjuncts;
  disjuncts.starts.reserve(most + 1);
  disjuncts.cells.reserve(most * kAmpleCells);
  const KeyRange range{first, first + std::min(count, KeyRange{}.last - first)};
  visit_entry_pages(*pages_, runs(List::disjuncts), range,
                    [&](const Entries& page, std::size_t from, std::size_t to) {
                      append_disjuncts(page, from, to, disjuncts);
                    });
  return disjuncts;
}

std::vector<std::string> Generation::inputs() const {
  std::vector<std::string> inputs;
  visit_entries(*pages_, runs(List::inputs), {},
                [&](std::string_view entry) { inputs.emplace_back(entry); });
  return inputs;
}

}  // namespace sheaf::storage
