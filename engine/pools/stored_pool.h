#pragma once

#include <any>
#include <cassert>
#include <optional>

#include "engine/pools/mi_status.h"
#include "engine/pools/recent_rows.h"
#include "engine/pools/unsaved_changes.h"

namespace sheaf {

// A pool that the store holds too. It is a Pool, and tells each change of that to what must follow
// it: the next checkpoint, the status of its MI, and a stage's cache. As with a Pool, a copy is a
// snapshot, and a call that throws changes nothing.
//
// Small changes to pairs may wait in a level above the Pool (RecentRows), until it is settled.
//
// A new one replaces all that the store holds of its kind at the next checkpoint.
class StoredPool {
 public:
  explicit StoredPool(PoolKind kind) : map_(kind) {}
  explicit StoredPool(Pool map, MiStatus mi = {}) : map_(std::move(map)), mi_(std::move(mi)) {}

  PoolKind kind() const { return map_.kind(); }
  std::size_t size() const { return map_.size() + recent_.new_rows(); }
  bool empty() const { return map_.empty(); }

  // All of it, once it is settled, as it is in a workspace with Needs::everything.
  const Pool& map() const {
    assert(recent_.empty());
    return map_;
  }
  const std::vector<Segment>& segments() const { return map().segments(); }
  const Sums& sums() const { return map().sums(); }

  // Its two levels, for the few reads that need not have it settled.
  const RecentRows& recent() const { return recent_; }
  const Pool& beneath() const { return map_; }

  // Keeps small changes to pairs in the recent level, and applies any others.
  void apply_as_recent(const PoolContext& context, const Changes& changes);
  // Merges the recent level into the one beneath. No read gives another answer for it.
  void settle(const PoolContext& context);

  // These leave it settled.
  void apply(const PoolContext& context, const Changes& changes);
  void apply_all(const PoolContext& context, const NextChanges& next);
  void add(const PoolContext& context, const Pool& other);

  // Returns false, and changes nothing, if a count would fall below 0. A row that reaches 0 goes.
  [[nodiscard]] bool subtract(const PoolContext& context, const Pool& other);

  // For a pool of pairs.
  const MiStatus& mi() const { return mi_; }

  // A dirty pass, if the recent level alone needs one. Returns how many pairs it computed.
  std::optional<std::size_t> compute_recent_mi(const PoolContext& context);

  // Ends an MI pass. `segments` are the present ones with new MI and no dirty marks.
  void accept_mi(std::vector<Segment> segments, bool of_all_pairs);

  // Adds what has changed since the last call to `delta`.
  void take_unsaved(gpu::Device& device, Delta& delta) {
    assert(recent_.empty());
    unsaved_.take(device, map_, mi_, delta);
  }
  void mark_saved() { unsaved_.mark_saved(map_, mi_); }
  void mark_unsaved() { unsaved_ = {}; }

  // A place for what a stage has derived from exactly the rows beneath, such as the parser's index
  // of MI. It is a new T again after they change. A pool has one such place.
  template <class T>
  T& cache() const {
    T* const cached = std::any_cast<T>(&cache_);
    return cached != nullptr ? *cached : cache_.emplace<T>();
  }

 private:
  MergeOutcome change(const PoolContext& context, const std::function<MergeOutcome(Pool&)>& merge);

  Pool map_;
  RecentRows recent_;
  bool dirty_beneath_ = false;  // While there are recent rows: whether `map_` has a dirty one.
  UnsavedChanges unsaved_;
  MiStatus mi_;
  mutable std::any cache_;
};

}  // namespace sheaf
