#include "storage/page_generation.h"

#include "storage/list_entries.h"
#include "storage/pieces.h"
#include "storage/sweep.h"

namespace sheaf::storage {
namespace {

constexpr std::size_t kListPagesPerWave = 256;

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

void visit_entries(const PageReader& pages, std::span<const Run> runs, KeyRange range,
                   const std::function<void(std::string_view)>& visit) {
  for (const Run& run : runs) {
    for (PageCursor cursor(pages, run, range); !cursor.done();) {
      std::vector<PageRef> wave;
      for (; !cursor.done() && wave.size() < kListPagesPerWave; cursor.advance()) {
        wave.push_back(cursor.page());
      }
      std::vector<Entries> entries(wave.size());
      for_each_page(wave.size(),
                    [&](std::size_t i) { entries[i] = pages.read_entries(run, wave[i]); });
      Key index = wave.front().first;
      for (const Entries& page : entries) {
        page.for_each([&](std::string_view entry) {
          if (index >= range.first && index < range.last) visit(entry);
          ++index;
        });
      }
    }
  }
}

PageGeneration::PageGeneration(std::shared_ptr<const PageReader> pages, CommitRecord record,
                               std::optional<std::string> learner_state)
    : pages_(std::move(pages)), record_(std::move(record)), summary_(record_.summary) {
  if (learner_state) {
    summary_.learner_state = std::move(*learner_state);
  } else {
    visit_entries(*pages_, record_.shelves[kStateShelf], {},
                  [&](std::string_view entry) { summary_.learner_state = entry; });
  }
}

void PageGeneration::scan(Table table, KeyRange range, std::size_t most,
                          const std::function<void(const Batch&)>& visit) const {
  for (Sweep sweep(*pages_, std::array{runs(table)}, range, most); sweep.next();) {
    const Batch& wave = sweep.wave(0);
    in_batches(wave.keys.size(), most,
               [&](std::size_t first, std::size_t count) { visit(slice(wave, first, count)); });
  }
}

void PageGeneration::scan_pairs(KeyRange range, std::size_t most,
                                const std::function<void(const PairBatch&)>& visit) const {
  const std::array tables{runs(Table::pairs), runs(Table::mi), runs(Table::dirty)};
  Column<double> mi_space;
  Column<double> mark_space;
  std::vector<std::uint8_t> dirty;
  for (Sweep sweep(*pages_, tables, range, most); sweep.next();) {
    const Batch& pairs = sweep.wave(0);
    const auto mi = values_at(pairs.keys, sweep.wave(1), mi_space);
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

std::vector<double> PageGeneration::get(Table table, std::span<const Key> keys) const {
  std::vector<Query> queries(keys.size());
  for (std::size_t i = 0; i < keys.size(); ++i) queries[i] = {keys[i], i};
  std::ranges::sort(queries);
  std::vector<double> values(keys.size(), kAbsent);
  for (const Run& run : runs(table)) look_up(*pages_, run, queries, values);
  return values;
}

std::vector<WordEntry> PageGeneration::words() const {
  std::vector<WordEntry> words;
  words.reserve(list_size(runs(List::words)));
  visit_entries(*pages_, runs(List::words), {},
                [&](std::string_view entry) { words.push_back(word_of(entry)); });
  return words;
}

PackedDisjuncts PageGeneration::disjuncts(std::size_t first, std::size_t count) const {
  PackedDisjuncts disjuncts;
  const KeyRange range{first, first + std::min(count, KeyRange{}.last - first)};
  visit_entries(*pages_, runs(List::disjuncts), range,
                [&](std::string_view entry) { append_disjunct(entry, disjuncts); });
  return disjuncts;
}

std::vector<std::string> PageGeneration::inputs() const {
  std::vector<std::string> inputs;
  visit_entries(*pages_, runs(List::inputs), {},
                [&](std::string_view entry) { inputs.emplace_back(entry); });
  return inputs;
}

}  // namespace sheaf::storage
