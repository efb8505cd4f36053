#pragma once

#include <any>

#include "engine/pools/mi_status.h"
#include "engine/pools/unsaved_changes.h"

namespace sheaf {

// A pool that the store holds too. It is a Pool, and tells each change of that to what must follow
// it: the next checkpoint, the status of its MI, and a stage's cache. As with a Pool, a copy is a
// snapshot, and a call that throws changes nothing.
//
// A new one replaces all that the store holds of its kind at the next checkpoint.
class StoredPool {
 public:
  explicit StoredPool(PoolKind kind) : map_(kind) {}
  explicit StoredPool(Pool map, MiStatus mi = {}) : map_(std::move(map)), mi_(std::move(mi)) {}

  const Pool& map() const { return map_; }
  PoolKind kind() const { return map_.kind(); }
  const std::vector<Segment>& segments() const { return map_.segments(); }
  const Sums& sums() const { return map_.sums(); }
  std::size_t size() const { return map_.size(); }
  bool empty() const { return map_.empty(); }

  void apply(const PoolContext& context, const Changes& changes);
  void add(const PoolContext& context, const Pool& other);

  // Returns false, and changes nothing, if a count would fall below 0. A row that reaches 0 goes.
  [[nodiscard]] bool subtract(const PoolContext& context, const Pool& other);

  // For a pool of pairs.
  const MiStatus& mi() const { return mi_; }

  // Ends an MI pass. `segments` are the present ones with new MI and no dirty marks.
  void accept_mi(std::vector<Segment> segments, bool of_all_pairs);

  // Adds what has changed since the last call to `delta`.
  void take_unsaved(gpu::Device& device, Delta& delta) { unsaved_.take(device, map_, mi_, delta); }
  void mark_saved() { unsaved_.mark_saved(map_, mi_); }
  void mark_unsaved() { unsaved_ = {}; }

  // A place for what a stage has derived from exactly these rows, such as the parser's index of MI.
  // It is a new T again after any change. A pool has one such place.
  template <class T>
  T& cache() const {
    T* const cached = std::any_cast<T>(&cache_);
    return cached != nullptr ? *cached : cache_.emplace<T>();
  }

 private:
  void accept(Pool merged, const MergeOutcome& outcome);

  Pool map_;
  UnsavedChanges unsaved_;
  MiStatus mi_;
  mutable std::any cache_;
};

}  // namespace sheaf
