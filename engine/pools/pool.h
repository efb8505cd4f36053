#pragma once

#include <functional>

#include "engine/pools/delta.h"
#include "engine/pools/segment_merge.h"

namespace sheaf {

// Consecutive rows on the host. `mi` is as long as the rest, or empty if none has any.
struct HostRows {
  std::span<const Key> keys;
  std::span<const double> counts;
  std::span<const double> mi;
};

std::vector<Pair> pairs_of(const HostRows& rows);

// What the parser has made of a pool's MI, for quick look-ups. Any change to the pool drops it.
struct MiIndex {
  gpu::Column<std::uint32_t> partners{};
  gpu::Column<std::uint32_t> starts{};
  gpu::Column<std::uint32_t> slots{};  // Empty until it is built.
  std::uint64_t wanted = 0;            // Look-ups so far.
};

// An ordered map from keys to counts, on the device. A change makes new segments instead of writing
// to the old ones. So a copy is a cheap snapshot, a call that throws changes nothing, and segments
// that are not in use can leave a device that is too small for all of them.
//
// A new Pool replaces all that the store holds of its kind at the next checkpoint.
class Pool {
 public:
  struct Value {
    double count;
    double mi;
  };

  explicit Pool(PoolKind kind = PoolKind::plain) : kind_(kind) {}

  // Takes segments that append_segment has laid out, and computes their sums.
  Pool(const PoolContext& context, PoolKind kind, std::vector<Segment> segments);

  PoolKind kind() const { return kind_; }
  const std::vector<Segment>& segments() const { return segments_; }
  const Sums& sums() const { return sums_; }
  std::size_t size() const;
  bool empty() const { return segments_.empty(); }

  void apply(const PoolContext& context, const Changes& changes);
  void add(const PoolContext& context, const Pool& other);

  // A key that is not there has count 0.
  std::vector<Value> get(gpu::Device& device, std::span<const Key> keys) const;
  void scan(gpu::Device& device, KeyRange range,
            const std::function<void(const HostRows&)>& visit) const;

  // Whether a full pass could change a value, and whether a dirty pass has work.
  bool mi_stale() const { return mi_stale_; }
  bool mi_owed() const { return mi_owed_; }
  void set_mi_state(bool stale, bool owed);

  MiIndex& mi_index() { return mi_index_; }

  // Ends an MI pass. `segments` are the present ones with new MI and no dirty marks.
  void accept_mi(std::vector<Segment> segments, bool all);

  // Adds what has changed since the last call to `delta`.
  void take_unsaved(gpu::Device& device, Delta& delta);
  void mark_saved();
  void mark_unsaved();

 private:
  struct Unsaved {
    bool all_counts = true;
    bool all_mi = true;
    bool all_dirty_marks = true;
    std::vector<gpu::Column<Key>> erased{};
    gpu::Column<double> left_sums{}, right_sums{};  // As they were saved.
  };

  void merge(const PoolContext& context, std::size_t batches,
             const std::function<Changes(std::size_t)>& batch);
  void list_unsaved_rows(gpu::Device& device, const Segment& segment, Delta& delta) const;

  PoolKind kind_;
  std::vector<Segment> segments_;
  Sums sums_;
  bool mi_stale_ = false;
  bool mi_owed_ = false;
  bool mi_given_ = false;  // Every value came with its pair, so none rests on the sums.
  MiIndex mi_index_;
  Unsaved unsaved_;
};

}  // namespace sheaf
