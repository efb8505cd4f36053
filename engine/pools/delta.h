#pragma once

#include "engine/pools/segment.h"
#include "storage/records.h"

namespace sheaf {

// What a checkpoint changes in the store's tables, in this order. The columns never change, so
// another thread can write them while the pools move on.
struct Delta {
  struct Erased {
    gpu::Column<Key> keys;
    std::vector<storage::Table> tables;
  };
  struct Written {
    storage::Table table;
    gpu::Column<Key> keys;
    gpu::Column<double> values;  // A NaN is no record. An empty column stands for all ones.
  };

  std::vector<storage::Table> cleared{};
  std::vector<Erased> erased{};
  std::vector<Written> written{};

  bool empty() const { return cleared.empty() && erased.empty() && written.empty(); }
};

}  // namespace sheaf
