#include "engine/pools/host_runs.h"

#include <algorithm>
#include <cassert>

#include "base/environment.h"
#include "base/pieces.h"
#include "base/prefetch.h"
#include "gpu/primitives.h"
#include "storage/codec/page_codec.h"
#include "storage/runs/overlay.h"

namespace sheaf {
namespace {

using storage::kPageRecords;

Changes sorted_additions(const PoolContext& context, const storage::Batch& rows, KeyRange range) {
  gpu::Device& device = context.device;
  Key low_bits = 0;
  for (const Key key : rows.keys) low_bits |= key;
  Changes changes{device.upload(rows.keys, "merging"), device.upload(rows.values, "merging")};
  // The keys of a range agree in the bits above those in which its ends differ.
  const std::uint32_t high_bits = high_of(range.first ^ (range.last - 1));
  gpu::sort_by_key(device, changes.keys, changes.amounts,
                   gpu::KeyBits::below(high_bits, low_of(low_bits)));
  return changes;
}

}  // namespace

bool HostRuns::full() const {
  static const std::size_t most = host_memory() / 8;
  return bytes_ > most;
}

void HostRuns::add(const Pool& additions) {
  auto run = std::make_shared<Run>();
  const std::vector<Segment>& segments = additions.segments();
  Prefetch<storage::Records> downloads(segments.size(), [&](std::size_t i, storage::Records& rows) {
    rows.resize(segments[i].size());
    segments[i].keys.read(0, rows.keys);
    segments[i].counts.read(0, rows.values);
  });
  while (const storage::Records* const downloaded = downloads.next()) {
    const storage::Records& rows = *downloaded;
    const std::size_t first = run->size();
    run->resize(first + divide_up(rows.size(), kPageRecords));
    for_each_page(run->size() - first, [&](std::size_t i) {
      const storage::Batch page = slice(rows.batch(), i * kPageRecords, kPageRecords);
      (*run)[first + i] = {page.keys.front(), page.keys.back(), page.keys.size(),
                           encode_records(page)};
    });
  }
  runs_.push_back(run);
  for (const Page& page : *run) bytes_ += page.bytes.size();
}

void HostRuns::flush(const PoolContext& context, StoredPool& target) {
  if (empty()) return;
  const std::size_t most = batch_rows(context.device);
  // A range is best sent as one batch. But the pages at its edge are decoded for both sides, so
  // with very many runs it grows, as far as its rows can stay on the device from one batch to the
  // next.
  const std::vector<KeyRange> all =
      ranges(std::clamp(4 * runs_.size() * kPageRecords, 3 * most / 4, 3 * most));
  Prefetch<storage::Records> decoded(
      all.size(), [&](std::size_t i, storage::Records& rows) { decode(all[i], rows); });
  auto range = all.begin();
  storage::Batch rest;
  target.apply_all(context, [&]() -> std::optional<Changes> {
    for (; rest.keys.empty(); ++range) {
      if (range == all.end()) return std::nullopt;
      rest = decoded.next()->batch();
    }
    const storage::Batch batch = slice(rest, 0, most);
    rest = slice(rest, batch.keys.size(), SIZE_MAX);
    return sorted_additions(context, batch, range[-1]);
  });
  *this = {};
}

// They cover all keys of the runs, and each has about `rows` of them.
std::vector<KeyRange> HostRuns::ranges(std::size_t rows) const {
  std::vector<std::pair<Key, std::size_t>> starts;
  Key last = 0;
  for (const auto& run : runs_) {
    for (const Page& page : *run) {
      starts.emplace_back(page.first, page.rows);
      last = std::max(last, page.last);
    }
  }
  std::ranges::sort(starts);
  std::vector<KeyRange> cut{{0, last + 1}};
  std::size_t taken = 0;
  for (const auto& [first, size] : starts) {
    if (taken >= rows) {
      cut.back().last = first;
      cut.push_back({first, last + 1});
      taken = 0;
    }
    taken += size;
  }
  return cut;
}

// Run after run.
void HostRuns::decode(KeyRange range, storage::Records& rows) const {
  std::vector<const Page*> pages;
  for (const auto& run : runs_) {
    auto page = std::ranges::lower_bound(*run, range.first, {}, &Page::last);
    for (; page != run->end() && page->first < range.last; ++page) pages.push_back(&*page);
  }
  // First those that reach beyond the range, since they tell only then how many rows they give.
  const auto decode_whole = [](const Page& page, storage::Records& into, std::size_t at) {
    storage::decode_records(page.bytes, std::span(into.keys).subspan(at, page.rows),
                            std::span(into.values).subspan(at, page.rows));
  };
  std::vector<storage::Records> edges(pages.size());
  for_each_page(pages.size(), [&](std::size_t i) {
    if (pages[i]->first >= range.first && pages[i]->last < range.last) return;
    edges[i].resize(pages[i]->rows);
    decode_whole(*pages[i], edges[i], 0);
  });
  std::vector<std::size_t> starts{0};
  for (std::size_t i = 0; i < pages.size(); ++i) {
    const bool at_edge = edges[i].size() > 0;
    starts.push_back(starts.back() +
                     (at_edge ? within(edges[i].batch(), range).keys.size() : pages[i]->rows));
  }
  rows.resize(0);
  rows.resize(starts.back());
  for_each_page(pages.size(), [&](std::size_t i) {
    if (edges[i].size() > 0) {
      rows.copy_in(starts[i], within(edges[i].batch(), range));
    } else {
      decode_whole(*pages[i], rows, starts[i]);
    }
  });
}

}  // namespace sheaf
