#pragma once

#include <cmath>

#include "engine/pools/sums.h"

namespace sheaf {

// What a change does with its count.
enum class Edit : std::uint8_t { add, set };

// A count and its edit in one double, so that a sort has a single column to carry. Counts are never
// negative, which leaves the sign for Edit::set. `sets_count` in kernels/pool.cl reads it.
inline double amount_of(Edit edit, double count) {
  return std::copysign(count, edit == Edit::set ? -1 : 1);
}

// Changes in key order. Those of one key apply one after another, in a single work-item, so add up
// long runs first.
struct Changes {
  gpu::Buffer<Key> keys{};
  gpu::Buffer<double> amounts{};  // See amount_of. A row whose count becomes 0 is erased.
  gpu::Buffer<double> mi{};       // A value to keep, or NaN. May be empty.
  bool may_erase = false;         // Whether one of them may set a count to 0.
  bool subtracts = false;         // Whether amounts that would add are taken away instead.

  // For RecentRows. With `marks`, each change is a whole row, which replaces the old one. With
  // `beneath`, a key that has no old row starts from the one given there.
  gpu::Buffer<std::uint8_t> marks{};
  gpu::Buffer<kernels::RowBeneath> beneath{};

  std::size_t size() const { return keys.size(); }
};

// The keys and counts of consecutive segments, in one pair of buffers.
Changes end_to_end(gpu::Device& device, const std::vector<Segment>& segments, const char* purpose);

// What came of merging changes into a pool.
struct MergeOutcome {
  bool changed = false;
  bool changed_without_mi = false;  // Some row was erased, or changed and brought no MI.
  bool overdrawn = false;           // More was subtracted from some row than it had.
  std::vector<gpu::Column<Key>> erased{};
  std::size_t new_to_both_levels = 0;  // Only with Changes::beneath.
};

// Merges changes into segments, leaving the old ones as they are, and keeps what came of that.
class SegmentMerge {
 public:
  SegmentMerge(const PoolContext& context, const Sums::Draft& sums)
      : device_(context.device), sums_(sums) {}

  std::vector<Segment> operator()(const std::vector<Segment>& segments, const Changes& changes);

  MergeOutcome outcome{};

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
