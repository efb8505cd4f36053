#include "storage/runs/look_up.h"

#include "base/pieces.h"
#include "storage/runs/overlay.h"

namespace sheaf::storage {
namespace {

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

Records records_of(const PageReader& pages, const Run& run, const PageRef& page) {
  Records records;
  records.resize(page.records);
  pages.read_records(run, page, records, 0);
  return records;
}

bool may_hold(const PageRef& page, std::uint32_t id) {
  const std::uint32_t row = high_of(page.first);
  if (row == id || high_of(page.last) == id) return true;
  const Key in_first_row = make_key(row, id);
  return (in_first_row >= page.first ? in_first_row : make_key(row + 1, id)) <= page.last;
}

Records sift_run(const PageReader& pages, const Run& run, std::uint32_t id, KeyRange range) {
  std::vector<PageRef> wanted;
  for (PageCursor cursor(pages, run, range); !cursor.done(); cursor.advance()) {
    if (may_hold(cursor.page(), id)) wanted.push_back(cursor.page());
  }
  std::vector<Records> found(wanted.size());
  for_each_page(wanted.size(), [&](std::size_t i) {
    const Records page = records_of(pages, run, wanted[i]);
    for (std::size_t at = 0; at < page.size(); ++at) {
      if (low_of(page.keys[at]) != id && high_of(page.keys[at]) != id) continue;
      found[i].keys.push_back(page.keys[at]);
      found[i].values.push_back(page.values[at]);
    }
  });
  Records all;
  for (const Records& part : found) all.append(part.batch());
  return all;
}

}  // namespace

std::vector<double> look_up(const PageReader& pages, std::span<const Run> table,
                            std::span<const Key> keys) {
  std::vector<double> values(keys.size(), kAbsent);
  if (table.empty()) return values;
  std::vector<Query> queries(keys.size());
  for (std::size_t i = 0; i < keys.size(); ++i) queries[i] = {keys[i], i};
  std::ranges::sort(queries);
  for (const Run& run : table) {
    std::vector<PageQueries> dealt;
    deal(pages, run, run.root, queries, dealt);
    for_each_page(dealt.size(), [&](std::size_t i) {
      const Records records = records_of(pages, run, dealt[i].page);
      for (const auto& [key, place] : dealt[i].queries) {
        const auto found = std::ranges::lower_bound(records.keys, key);
        if (*found == key) values[place] = records.values[found - records.keys.begin()];
      }
    });
  }
  return values;
}

Records row_and_column(const PageReader& pages, std::span<const Run> table, std::uint32_t id,
                       std::uint32_t last_row) {
  std::vector<Records> found;
  std::vector<Batch> layers;
  found.reserve(table.size());
  for (const Run& run : table) {
    found.push_back(sift_run(pages, run, id, {0, make_key(last_row + 1, 0)}));
    layers.push_back(found.back().batch());
  }
  Overlay overlay;
  Records merged;
  merged.append(overlay.merge(layers, Tombstones::drop));
  return merged;
}

}  // namespace sheaf::storage
