// A small level above a pool of pairs, so that a small change costs little in a large store.
//
// One sentence has pairs in most segments of a pool, and merging it would rewrite them all, with
// the sums of every word. Instead:
//
// 1. The rows that it changes are looked up beneath, and kept here whole, in one small segment.
// 2. What each word's sums have gained is kept here too, in a slot for each word that has a gain.
// 3. Reads, dirty MI and the parser look here before they look beneath.
// 4. When it is full, or a stage wants all rows in one place, its rows replace those beneath.
#pragma once

#include "engine/pools/pool.h"

namespace sheaf {

// A copy is a snapshot, and a call that throws changes nothing. `pool` is always the one beneath,
// which must not change while there are rows here.
class RecentRows {
 public:
  // The most rows to keep. Each change copies them all, and each time that they fill up the pool is
  // rewritten. The two costs balance at a multiple of the square root of the pool's size.
  static std::size_t capacity(const gpu::Device& device, const Pool& pool);

  const Segment& rows() const { return rows_; }
  bool empty() const { return rows_.size() == 0; }
  std::size_t new_rows() const { return new_rows_; }  // Those that the pool lacks.

  // `changes` erase nothing, and there is room for them.
  MergeOutcome apply(const PoolContext& context, const Pool& pool, const Changes& changes);

  // Returns how many rows were dirty.
  std::size_t compute_dirty_mi(const PoolContext& context, const Pool& pool);

  // These are of both levels together, and have the bits that a merge would leave.
  std::vector<Pool::Value> get(gpu::Device& device, const Pool& pool,
                               std::span<const Key> keys) const;
  double total(gpu::Device& device, const Pool& pool) const;
  void sums_of(const PoolContext& context, const Pool& pool, const gpu::Buffer<Key>& words,
               const gpu::Buffer<double>& left, const gpu::Buffer<double>& right) const;

  // The changes that make the pool hold these rows.
  Changes as_changes() const;

 private:
  Segment rows_;
  std::size_t new_rows_ = 0;
  // Keys of a word and its slot, in order.
  std::shared_ptr<const std::vector<Key>> slots_ = std::make_shared<std::vector<Key>>();
  gpu::Column<Sums::Exact> left_gains_, right_gains_;  // By slot.
};

}  // namespace sheaf
