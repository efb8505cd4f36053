#include "storage/runs/sweep.h"

#include "base/pieces.h"

namespace sheaf::storage {
namespace {

// The least keeps all cores busy. Beyond the most, touching fresh memory costs more than decoding.
constexpr std::size_t kLeastWave = 1 << 18;
constexpr std::size_t kMostWave = 1 << 21;

void keep_only(Records& records, KeyRange range) {
  const Batch kept = within(records.batch(), range);
  if (kept.keys.data() != records.keys.data()) records.copy_in(0, kept);
  records.resize(kept.keys.size());
}

}  // namespace

Sweep::Sweep(const PageReader& pages, std::span<const std::span<const Run>> tables, KeyRange range,
             std::size_t records, Tombstones tombstones)
    : pages_(pages),
      rest_(range),
      wave_records_(std::clamp(records, kLeastWave, kMostWave)),
      tombstones_(tombstones),
      overlays_(tables.size()),
      waves_(tables.size()) {
  for (std::size_t table = 0; table < tables.size(); ++table) {
    for (const Run& run : tables[table]) layers_.push_back({table, &run, {pages, run, range}});
  }
}

bool Sweep::next() {
  if (rest_.first >= rest_.last) return false;
  decode_next_pages();
  // Below the first unread page, every run is complete.
  const Layer* unread = lowest_unread();
  const Key end = unread ? std::max(unread->cursor.page().first, rest_.first) : rest_.last;
  for (std::size_t table = 0; table < waves_.size(); ++table) {
    waves_[table] = merge(table, {rest_.first, end});
  }
  rest_.first = end;
  return true;
}

Sweep::Layer* Sweep::lowest_unread() {
  Layer* lowest = nullptr;
  for (Layer& layer : layers_) {
    if (layer.cursor.done()) continue;
    if (!lowest || layer.cursor.page().first < lowest->cursor.page().first) lowest = &layer;
  }
  return lowest;
}

void Sweep::decode_next_pages() {
  std::vector<std::size_t> table_sizes(waves_.size());
  std::vector<std::size_t> layer_sizes;
  for (Layer& layer : layers_) {
    keep_only(layer.decoded, rest_);
    layer_sizes.push_back(layer.decoded.size());
    table_sizes[layer.table] += layer.decoded.size();
  }

  std::vector<Read> reads;
  while (Layer* layer = lowest_unread()) {
    const PageRef page = layer->cursor.page();
    table_sizes[layer->table] += page.records;
    if (table_sizes[layer->table] > wave_records_ && !reads.empty()) break;
    std::size_t& size = layer_sizes[layer - layers_.data()];
    reads.push_back({layer, page, size});
    size += page.records;
    layer->cursor.advance();
  }

  for (std::size_t i = 0; i < layers_.size(); ++i) layers_[i].decoded.resize(layer_sizes[i]);
  for_each_page(reads.size(), [&](std::size_t i) {
    const Read& read = reads[i];
    pages_.read_records(*read.layer->run, read.page, read.layer->decoded, read.at);
  });
}

Batch Sweep::merge(std::size_t table, KeyRange range) {
  std::vector<Batch> parts;
  bool any_erased = false;
  for (const Layer& layer : layers_) {
    if (layer.table != table) continue;
    const Batch part = within(layer.decoded.batch(), range);
    if (part.keys.empty()) continue;
    parts.push_back(part);
    any_erased |= layer.run->erased > 0;
  }
  return overlays_[table].merge(parts, any_erased ? tombstones_ : Tombstones::keep);
}

}  // namespace sheaf::storage
