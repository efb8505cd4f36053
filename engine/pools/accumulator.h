#pragma once

#include "engine/pools/host_runs.h"

namespace sheaf {

// Additions on their way into a pool. Merging every batch straight in would rewrite the whole pool
// each time. They wait here instead, in pools of falling size, and each moves up once it is a fair
// share of the one above. Once the pool has outgrown the device, the top level moves to the host
// instead (HostRuns). A call that throws changes nothing.
class Accumulator {
 public:
  // `additions` only add.
  void add(const PoolContext& context, const Changes& additions, StoredPool& target);
  void flush(const PoolContext& context, StoredPool& target);

  bool empty() const { return levels_.empty() && on_host_.empty(); }

 private:
  bool last_is_due(const gpu::Device& device, const StoredPool& target) const;
  // Moves the last level into the one above, into `target`, or to the host.
  void move_up(const PoolContext& context, StoredPool& target);

  std::vector<Pool> levels_;
  HostRuns on_host_;
};

}  // namespace sheaf
