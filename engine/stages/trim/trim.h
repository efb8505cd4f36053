// Trimming flags the rows that are frequent enough, gathers them into a new pool, and adds up that
// pool's sums afresh. All rows are judged by the sums from before.
#pragma once

#include "engine/pools/stored_pool.h"
#include "sheaf/counting.h"

namespace sheaf {

// If it removes a row, the rest lose their MI.
TrimReport trim_pool(const PoolContext& context, StoredPool& pool, const TrimOptions& options);

}  // namespace sheaf
