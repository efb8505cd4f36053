#pragma once

#include "engine/pools/sums.h"

namespace sheaf {

// Changes in key order. Those of one key apply one after another, in a single work-item, so add up
// long runs first.
struct Changes {
  gpu::Buffer<Key> keys{};
  // Each adds to the count, or with its sign bit set replaces it. A count of 0 is no row.
  gpu::Buffer<double> amounts{};
  gpu::Buffer<double> mi{};  // A value to keep, or NaN. May be empty.
  bool may_erase = false;    // Whether an amount may be -0.

  std::size_t size() const { return keys.size(); }
};

// Merges changes into segments, leaving the old ones as they are, and keeps what came of that.
class SegmentMerge {
 public:
  SegmentMerge(const PoolContext& context, const Sums::Draft& sums)
      : device_(context.device), sums_(sums) {}

  std::vector<Segment> operator()(const std::vector<Segment>& segments, const Changes& changes);

  bool changed = false;
  bool changed_without_mi = false;
  std::vector<gpu::Column<Key>> erased{};

 private:
  // Rows of a segment, and the changes that fall among them.
  struct Piece {
    Key first_key;
    std::uint32_t old_first, old_last;
    std::uint32_t first, last;
  };

  std::vector<Piece> cut(const Segment& old, const Changes& changes, std::uint32_t first,
                         std::uint32_t last);
  Segment merge(const Segment& old, const Changes& changes, const Piece& piece);

  gpu::Device& device_;
  const Sums::Draft& sums_;
};

}  // namespace sheaf
