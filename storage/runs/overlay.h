// Sorted records laid over each other, on all cores.
#pragma once

#include "storage/codec/columns.h"

namespace sheaf::storage {

enum class Tombstones : bool { drop, keep };

void drop_tombstones(Records& records);

// The records whose keys lie in the range.
Batch within(const Batch& records, KeyRange range);

// Merges layers, oldest first, where the newest value of a key wins. It reuses its buffers, so a
// result is valid until the next call.
class Overlay {
 public:
  Batch merge(std::span<const Batch> layers, Tombstones tombstones);

 private:
  std::vector<Records> pieces_;
  Records merged_;
};

// The value of each key in `records`, or kAbsent. Uses `space` unless they have the same keys.
std::span<const double> values_at(std::span<const Key> keys, const Batch& records,
                                  RawVector<double>& space);

}  // namespace sheaf::storage
