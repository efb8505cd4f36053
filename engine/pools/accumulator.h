#pragma once

#include "engine/pools/stored_pool.h"

namespace sheaf {

// Additions on their way into a pool. Merging every batch straight in would rewrite the whole pool
// each time. They wait here instead, in pools of falling size, and each moves up once it is a fair
// share of the one above. A call that throws changes nothing.
class Accumulator {
 public:
  // `additions` only add.
  void add(const PoolContext& context, const Changes& additions, StoredPool& target);
  void flush(const PoolContext& context, StoredPool& target);

  bool empty() const { return levels_.empty(); }

 private:
  // Moves the last level into the one above, or into `target`.
  void move_up(const PoolContext& context, StoredPool& target);

  std::vector<Pool> levels_;
};

}  // namespace sheaf
