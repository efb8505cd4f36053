#pragma once

#include "storage/runs/overlay.h"
#include "storage/runs/page_reader.h"

namespace sheaf::storage {

// Reads one or more tables side by side in key order, a wave at a time, so that memory is bounded.
//
// 1. Of all runs' unread pages, those with the lowest first keys are decoded, on all cores.
// 2. The wave ends at the first key of the lowest page still unread: below it, nothing is missing.
// 3. Each table's runs are merged up to there. What was decoded beyond it waits for the next wave.
class Sweep {
 public:
  // A wave holds about `records` of the fullest table.
  Sweep(const PageReader& pages, std::span<const std::span<const Run>> tables, KeyRange range,
        std::size_t records, Tombstones tombstones = Tombstones::drop);

  bool next();

  // Every table's records in the same range of keys. Valid until the next wave.
  const Batch& wave(std::size_t table) const { return waves_[table]; }

 private:
  struct Layer {
    std::size_t table;
    const Run* run;
    PageCursor cursor;
    Records decoded{};
  };

  struct Read {
    Layer* layer;
    PageRef page;
    std::size_t at;
  };

  Layer* lowest_unread();
  void decode_next_pages();
  Batch merge(std::size_t table, KeyRange range);

  const PageReader& pages_;
  KeyRange rest_;
  std::size_t wave_records_;
  Tombstones tombstones_;
  std::vector<Layer> layers_;
  std::vector<Overlay> overlays_;
  std::vector<Batch> waves_;
};

}  // namespace sheaf::storage
