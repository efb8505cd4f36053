// Additions to a pool that is too large for the device.
//
// Each merge into such a pool takes all of it through the spill file and back. So additions wait in
// host memory, as sorted runs in the store's page format, at two or three bytes a row. They are
// then merged in one pass over the pool: for one range of keys after another, that range of every
// run goes to the device, is sorted there, and is merged into the few segments that it touches.
#pragma once

#include "engine/pools/stored_pool.h"
#include "storage/codec/columns.h"

namespace sheaf {

// A copy is a cheap snapshot, and a call that throws changes nothing.
class HostRuns {
 public:
  bool empty() const { return runs_.empty(); }
  // Whether they take their share of the host's memory, an eighth.
  bool full() const;

  void add(const Pool& additions);
  void flush(const PoolContext& context, StoredPool& target);

 private:
  struct Page {
    Key first, last;
    std::size_t rows;
    std::string bytes;
  };
  using Run = std::vector<Page>;

  std::vector<KeyRange> ranges(std::size_t rows) const;
  void decode(KeyRange range, storage::Records& rows) const;

  std::vector<std::shared_ptr<const Run>> runs_;
  std::size_t bytes_ = 0;
};

}  // namespace sheaf
