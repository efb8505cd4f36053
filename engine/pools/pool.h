#pragma once

#include <functional>
#include <optional>

#include "engine/pools/segment_merge.h"

namespace sheaf {

// The index of the segment that would hold a key.
std::size_t segment_of(std::span<const Segment> segments, Key key);

// A key that is not there has count 0.
std::vector<kernels::CountAndMi> look_up(gpu::Device& device, std::span<const Segment> segments,
                                         std::span<const Key> keys);

// Gives one batch of changes after another, and then nothing.
using NextChanges = std::function<std::optional<Changes>()>;

// An ordered map from keys to counts, on the device. A change makes new segments instead of writing
// to the old ones. So a copy is a cheap snapshot, a call that throws changes nothing, and segments
// that are not in use can leave a device that is too small for all of them.
class Pool {
 public:
  using Value = kernels::CountAndMi;

  explicit Pool(PoolKind kind = PoolKind::plain) : kind_(kind) {}

  // Takes segments that append_segment has laid out, and computes their sums.
  Pool(const PoolContext& context, PoolKind kind, std::vector<Segment> segments);

  PoolKind kind() const { return kind_; }
  const std::vector<Segment>& segments() const { return segments_; }
  const Sums& sums() const { return sums_; }
  std::size_t size() const;
  bool empty() const { return segments_.empty(); }
  bool has_mi() const;  // Whether a segment has a column for it.

  MergeOutcome apply(const PoolContext& context, const Changes& changes);
  MergeOutcome apply_all(const PoolContext& context, const NextChanges& next);
  MergeOutcome add(const PoolContext& context, const Pool& other);

  // Changes nothing if the outcome is overdrawn.
  MergeOutcome subtract(const PoolContext& context, const Pool& other);

  std::vector<Value> get(gpu::Device& device, std::span<const Key> keys) const {
    return look_up(device, segments_, keys);
  }
  void scan(gpu::Device& device, KeyRange range,
            const std::function<void(const HostRows&)>& visit) const;

  // Takes segments that differ from the present ones in their MI and marks alone.
  void annotate(std::vector<Segment> segments);

 private:
  NextChanges as_changes(bool subtracts) const;

  PoolKind kind_;
  std::vector<Segment> segments_;
  Sums sums_;
};

}  // namespace sheaf
