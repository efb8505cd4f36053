#pragma once

#include "engine/pools/stored_pool.h"
#include "gpu/primitives.h"

namespace sheaf {

// Rows under their new keys, which come in any order and may repeat. A key of all ones is no row.
struct RekeyedRows {
  gpu::Column<Key> keys;
  gpu::Column<double> counts;
};

// A new pool in which each key has the double nearest to the true sum of its rows, so the result is
// the same on every device and under every budget. A fair guess at its size makes that quicker.
StoredPool add_up(const PoolContext& context, PoolKind kind, const std::vector<RekeyedRows>& rows,
                  gpu::KeyBits bits, std::size_t likely_size);

}  // namespace sheaf
