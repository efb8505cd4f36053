#include "storage/generation.h"

#include "base/mi.h"
#include "storage/codec/list_entries.h"
#include "storage/runs/pieces.h"
#include "storage/runs/sweep.h"

namespace sheaf::storage {
namespace {

constexpr std::size_t kRecordsPerPiece = 1 << 16;

// A key that was asked for, and its place in the request.
using Query = std::pair<Key, std::size_t>;

struct PageQueries {
  PageRef page;
  std::span<const Query> queries;
};

// Deals sorted queries out to the pages that could hold them.
void deal(const PageReader& pages, const Run& run, const PageRef& page,
          std::span<const Query> queries, std::vector<PageQueries>& dealt) {
  queries = {std::ranges::lower_bound(queries, page.first, {}, &Query::first),
             std::ranges::upper_bound(queries, page.last, {}, &Query::first)};
  if (queries.empty()) return;
  if (page.height == 0) return dealt.push_back({page, queries});
  for (const PageRef& child : pages.read_index(run, page)) deal(pages, run, child, queries, dealt);
}

void look_up(const PageReader& pages, const Run& run, std::span<const Query> queries,
             std::span<double> values) {
  std::vector<PageQueries> dealt;
  deal(pages, run, run.root, queries, dealt);
  for_each_page(dealt.size(), [&](std::size_t i) {
    Records records;
    records.resize(dealt[i].page.records);
    pages.read_records(run, dealt[i].page, records, 0);
    for (const auto& [key, place] : dealt[i].queries) {
      const auto found = std::ranges::lower_bound(records.keys, key);
      if (*found == key) values[place] = records.values[found - records.keys.begin()];
    }
  });
}

template <class Visit>
void in_batches(std::size_t total, std::size_t most, const Visit& visit) {
  most = std::max<std::size_t>(most, 1);
  for (std::size_t first = 0; first < total; first += std::min(most, total - first)) {
    visit(first, std::min(most, total - first));
  }
}

}  // namespace

double Marginals::mi(Key pair, double count) const {
  // An unordered store is a symmetric matrix, which holds each pair twice.
  return mi_of(count, left.at(high_of(pair)), right.at(low_of(pair)),
               unordered ? 2 * observations : observations);
}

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
  if (table == Table::mi && corrects_mi()) {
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

void Generation::scan_pairs(KeyRange range, std::size_t most,
                            const std::function<void(const PairBatch&)>& visit) const {
  const std::array tables{runs(Table::pairs), runs(Table::mi), runs(Table::dirty)};
  RawVector<double> mi_space;
  RawVector<double> mark_space;
  std::vector<double> corrected;
  std::vector<std::uint8_t> dirty;
  for (Sweep sweep(*pages_, tables, range, most); sweep.next();) {
    const Batch& pairs = sweep.wave(0);
    auto mi = values_at(pairs.keys, sweep.wave(1), mi_space);
    if (corrects_mi()) {
      corrected.assign(mi.begin(), mi.end());
      correct_mi(pairs, corrected);
      mi = corrected;
    }
    dirty.assign(pairs.keys.size(), 0);
    if (!sweep.wave(2).keys.empty()) {
      std::ranges::transform(values_at(pairs.keys, sweep.wave(2), mark_space), dirty.begin(),
                             [](double mark) { return !is_absent(mark); });
    }
    in_batches(pairs.keys.size(), most, [&](std::size_t first, std::size_t count) {
      visit({pairs.keys.subspan(first, count), pairs.values.subspan(first, count),
             mi.subspan(first, count), std::span(dirty).subspan(first, count)});
    });
  }
}

std::vector<double> Generation::get(Table table, std::span<const Key> keys) const {
  std::vector<Query> queries(keys.size());
  for (std::size_t i = 0; i < keys.size(); ++i) queries[i] = {keys[i], i};
  std::ranges::sort(queries);
  std::vector<double> values(keys.size(), kAbsent);
  for (const Run& run : runs(table)) look_up(*pages_, run, queries, values);
  if (table == Table::mi && corrects_mi()) correct_mi({keys, get(Table::pairs, keys)}, values);
  return values;
}

const Marginals& Generation::marginals() const {
  const Info& info = summary_.info;
  const auto by_word = [&](Table table) {
    std::vector<double> sums(info.vocabulary);
    scan(table, {0, sums.size()}, SIZE_MAX, [&](const Batch& batch) {
      for (std::size_t i = 0; i < batch.keys.size(); ++i) sums[batch.keys[i]] = batch.values[i];
    });
    return sums;
  };
  const std::lock_guard lock(marginals_mutex_);
  if (!marginals_) {
    marginals_ = Marginals{by_word(Table::left_sums), by_word(Table::right_sums), info.observations,
                           info.rules.unordered.value_or(false)};
  }
  return *marginals_;
}

bool Generation::corrects_mi() const {
  return summary_.info.format_version == 1 && summary_.info.rules.unordered.value_or(false);
}

// Format 1 took N to be the sum over the pairs, where it is twice that. A value that this formula
// explains is computed anew. Any other came from older sums if MI is stale, and else was imported.
void Generation::correct_mi(const Batch& pairs, std::span<double> mi) const {
  const Marginals& sums = marginals();
  for_each_piece(mi.size(), kRecordsPerPiece, [&](std::size_t first, std::size_t count) {
    for (std::size_t i = first; i < first + count; ++i) {
      if (is_absent(mi[i])) continue;
      const Key key = pairs.keys[i];
      if (mi[i] == mi_of(pairs.values[i], sums.left.at(high_of(key)), sums.right.at(low_of(key)),
                         sums.observations)) {
        mi[i] = sums.mi(key, pairs.values[i]);
      } else if (summary_.info.mi_stale) {
        mi[i] += 1;
      }
    }
  });
}

std::vector<WordEntry> Generation::words() const {
  std::vector<WordEntry> words;
  words.reserve(list_size(runs(List::words)));
  visit_entries(*pages_, runs(List::words), {},
                [&](std::string_view entry) { words.push_back(word_of(entry)); });
  return words;
}

PackedDisjuncts Generation::disjuncts(std::size_t first, std::size_t count) const {
  PackedDisjuncts disjuncts;
  const KeyRange range{first, first + std::min(count, KeyRange{}.last - first)};
  visit_entries(*pages_, runs(List::disjuncts), range,
                [&](std::string_view entry) { append_disjunct(entry, disjuncts); });
  return disjuncts;
}

std::vector<std::string> Generation::inputs() const {
  std::vector<std::string> inputs;
  visit_entries(*pages_, runs(List::inputs), {},
                [&](std::string_view entry) { inputs.emplace_back(entry); });
  return inputs;
}

}  // namespace sheaf::storage
