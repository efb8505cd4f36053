#pragma once

#include "engine/pools/stored_pool.h"

namespace sheaf {

// Changes to one pool, gathered on the host in the order of the calls.
class ChangeList {
 public:
  static constexpr std::size_t kCapacity = 1 << 21;

  struct Change {
    Key key;
    double count;
    double mi = kNoMi;
  };
  using ChangeAt = std::function<Change(std::size_t)>;

  bool empty() const { return keys_.empty(); }
  bool has_room(std::size_t changes) const { return keys_.size() + changes <= kCapacity; }

  // Whether a change sets a count, so that later additions from elsewhere must wait for it.
  bool sets_counts() const { return sets_counts_; }

  // Takes the changes from `first` up to `last`, which the caller has checked, all or none.
  void append(Edit edit, std::size_t first, std::size_t last, const ChangeAt& change_at);

  // Empties the list, and keeps its memory. After a failure the same call goes on where it was.
  // Unless the pool is to be `settled`, a few changes stay in its recent level.
  void apply(const PoolContext& context, StoredPool& pool, bool settled);

 private:
  Changes sorted_batch(gpu::Device& device, std::size_t size) const;

  std::vector<Key> keys_;
  std::vector<double> amounts_;
  std::vector<double> mi_;  // Empty until a change has one.
  std::size_t applied_ = 0;
  Key key_bits_ = 0;  // All that some key has, so that the sort can skip the others.
  bool sets_counts_ = false;
};

}  // namespace sheaf
